# snakemake --cores 1 report [--config sweep=NAME studies=A,B overrides="KEY=VALUE ..."]
# With -p or --verbose, Snakemake tells of every job.

from kernel_ladder.workflow.scheduling.pipeline import JOB, Pipeline

PIPELINE = Pipeline.start(config, workflow.output_settings.dryrun)


onstart:
    PIPELINE.begin(workflow)


wildcard_constraints:
    target="[a-z]+",
    study="[^/]+",
    variant="[^/]+",
    unit="[^/]+",


include: "workflow/rules/build.smk"
include: "workflow/rules/measure.smk"
include: "workflow/rules/report.smk"


rule report:
    """Build, verify, time and profile, then write reports/html/."""
    default_target: True
    input:
        rules.judge_run.output,
        # Snakemake makes a deleted file again only if the target names it.
        PIPELINE.pages(rules.render.output),
        rules.collect.output,
        PIPELINE.every_stamp(),


rule sanitize:
    """memcheck and racecheck on a GPU; AddressSanitizer and UBSan under emulation."""
    input:
        rules.judge_sanitizers.output,
