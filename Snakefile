# snakemake --cores 1 report [--config sweep=NAME studies=A,B overrides="KEY=VALUE ..."]

from kernel_ladder.workflow.scheduling.pipeline import JOB, Pipeline

PIPELINE = Pipeline.start(config)


onstart:
    PIPELINE.refuse_elsewhere(workflow.non_local_exec)
    # With a rate limit, each finished job leaves a timer that wakes the scheduler every second
    # until the end, beside the measurements. No option turns the limit off.
    workflow.scheduler.job_rate_limiter = None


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
