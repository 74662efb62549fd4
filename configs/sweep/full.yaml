# Each study's own `sweeps.full`: every combination, for those with the GPU time.
preset: full
