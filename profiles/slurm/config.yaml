# ladder run --slurm, or in a checkout: snakemake report --profile profiles/slurm
# A copy of this file at the same place in your own folder replaces it. See docs/how-to/clusters.md.
executor: slurm
snakefile: ../../workflow/rules/cluster.smk
jobs: 1

# Any resource of the SLURM executor may be added, such as slurm_account, slurm_partition, qos,
# constraint or gpu_model. The survey goes wherever `measure` goes.
set-resources:
  build:
    cpus_per_task: 8
    mem_mb: 16000
    runtime: 30  # minutes
  measure:
    cpus_per_task: 8  # the CPU baselines get these
    mem_mb: 64000
    runtime: 120
    slurm_extra: "'--exclusive'"  # other jobs would share the host's memory and PCIe

slurm-init-seconds-before-status-checks: 10
slurm-pass-command-as-script: true  # so that no path passes through a second shell
latency-wait: 60
rerun-incomplete: true
nolock: true
scheduler: greedy
