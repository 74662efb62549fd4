# Each study's own `sweeps.default`: what the recorded runs hold.
preset: default
