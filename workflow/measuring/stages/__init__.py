"""The measuring stages. Each does what the store still lacks, and stores failures too."""
