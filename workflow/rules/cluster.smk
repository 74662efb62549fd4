# The Snakefile of profiles/slurm. Each job on a node runs a part of the main Snakefile there.

from kernel_ladder.workflow.scheduling.cluster import NODE_JOB, Submission
from kernel_ladder.workflow.scheduling.pipeline import JOB

SUBMISSION = Submission.start(config, workflow)


onstart:
    SUBMISSION.begin(workflow)


rule survey:
    """Ask a GPU node what it is, so that the programs are built for its GPU."""
    output:
        touch("results/cluster/surveyed"),
    log:
        "results/logs/cluster/survey.log",
    resources:
        **SUBMISSION.placement,
        gpu=1,
        tasks=1,
        runtime=5,
        mem_mb=2000,
    params:
        digest=SUBMISSION.placement_digest,
    shell:
        "{NODE_JOB} survey > {log:q} 2>&1"


rule build:
    """Compile every program, on a node that needs no GPU."""
    input:
        rules.survey.output,
    output:
        touch("results/cluster/.done/built"),
    log:
        "results/logs/cluster/build.log",
    params:
        digest=SUBMISSION.plan_digest,
    shell:
        "{NODE_JOB} build > {log:q} 2>&1"


rule measure:
    """Verify, time and profile in one allocation, so that one GPU gives every figure of the run."""
    input:
        rules.build.output,
    output:
        touch("results/cluster/.done/measured"),
    log:
        "results/logs/cluster/measure.log",
    resources:
        gpu=1,
        tasks=1,
    shell:
        "{NODE_JOB} measure > {log:q} 2>&1"


rule render:
    """Make the tables, figures and pages."""
    input:
        rules.measure.output,
    output:
        "reports/html/index.html",
        touch("results/.rendered"),
    localrule: True
    params:
        digest=SUBMISSION.report_digest,
    shell:
        "{JOB} render"


rule judge_run:
    """Fail if anything failed, but only once the report that shows it is written."""
    input:
        rules.render.output,
    output:
        touch("results/cluster/.done/passed"),
    localrule: True
    shell:
        "{JOB} judge-run"


rule report:
    """Build and measure on the cluster, then write reports/html/."""
    default_target: True
    input:
        rules.judge_run.output,
        rules.render.output,
        rules.measure.output,
