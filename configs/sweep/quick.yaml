# Each study's own `sweeps.quick`: a few small cases, to see that everything works.
preset: quick
