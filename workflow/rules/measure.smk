PIPELINE.refuse_elsewhere(workflow.resource_settings.cores is None)
# A job that takes every core runs alone, at any --cores.
ALONE = workflow.cores
ALONE_ON_GPU = ALONE if PIPELINE.plan.has_gpu else 1


rule probe_counters:
    """Find out once whether ncu may read this GPU's counters."""
    input:
        PIPELINE.probe_build,
    output:
        touch(f"{PIPELINE.done}/probed"),
    log:
        "results/logs/probe_counters.log",
    threads: ALONE
    params:
        ncu=str(PIPELINE.plan.toolchain.ncu),
    shell:
        "{JOB} probe > {log:q}"


rule verify:
    """Compare one variant's whole output with the reference."""
    input:
        PIPELINE.builds,
        PIPELINE.demands_known,
        PIPELINE.probed(),
    output:
        touch(PIPELINE.done + "/{study}/{variant}.verified"),
    log:
        "results/logs/{study}/{variant}.verify.log",
    threads: ALONE_ON_GPU
    params:
        digest=PIPELINE.variant_digest,
    shell:
        "{JOB} verify {wildcards.study:q} {wildcards.variant:q} > {log:q}"


rule time:
    """Time what the store lacks of one study, interleaved across its variants."""
    input:
        lambda wildcards: PIPELINE.stamps("verified", [wildcards.study]),
    output:
        touch(PIPELINE.done + "/{study}/timed"),
    log:
        "results/logs/{study}/time.log",
    threads: ALONE
    params:
        digest=PIPELINE.time_digest,
    shell:
        "{JOB} time {wildcards.study:q} > {log:q}"


rule profile:
    """Collect hardware counters and energy for one verified variant."""
    input:
        rules.verify.output,
    output:
        touch(PIPELINE.done + "/{study}/{variant}.profiled"),
    log:
        "results/logs/{study}/{variant}.profile.log",
    threads: ALONE
    params:
        digest=PIPELINE.profile_digest,
    shell:
        "{JOB} profile {wildcards.study:q} {wildcards.variant:q} > {log:q}"


rule sanitize_study:
    """Run a study's edge cases under the sanitizers, its variants side by side."""
    input:
        PIPELINE.sanitizer_builds,
    output:
        touch(PIPELINE.done + "/{study}/sanitized"),
    log:
        "results/logs/{study}/sanitize.log",
    threads: ALONE
    params:
        digest=PIPELINE.study_digest,
    shell:
        "{JOB} sanitize {wildcards.study:q} {threads} > {log:q}"


rule judge_sanitizers:
    """Fail if a sanitizer found an error."""
    input:
        PIPELINE.sanitized(),
    output:
        touch("results/.sanitizers-clean"),
    shell:
        "{JOB} judge-sanitizers"
