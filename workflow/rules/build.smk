from kernel_ladder.workflow.building import in_process


rule compile:
    """Compile the harness, or another source that several variants link."""
    output:
        touch("build/.done/{target}/{unit}.compiled"),
    threads: lambda wildcards: workflow.cores if wildcards.unit == "harness" else 1
    params:
        digest=PIPELINE.compile_digest,
    run:
        if not in_process.compiled(PIPELINE.plan, wildcards.target, wildcards.unit, threads):
            shell("{JOB} compile {wildcards.target} {wildcards.unit:q} {threads}")


rule programs:
    """All that needs no GPU: a cluster's first job."""
    input:
        PIPELINE.programs(),


rule build:
    """Compile and link one variant. A compiler error is stored, and fails that variant alone."""
    input:
        PIPELINE.shared_objects,
    output:
        touch("build/.done/{target}/{study}/{variant}.built"),
    log:
        "results/logs/{study}/{variant}.build-{target}.log",
    params:
        digest=PIPELINE.build_digest,
    run:
        words = [wildcards.target, wildcards.study, wildcards.variant]
        if not in_process.built(PIPELINE.plan, *words, log[0]):
            shell("{JOB} build {words:q} > {log:q}")
