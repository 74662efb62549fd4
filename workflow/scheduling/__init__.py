"""Runs the plan's jobs with Snakemake, here or under SLURM."""
