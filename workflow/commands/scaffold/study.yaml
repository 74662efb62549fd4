description: Transposes an n by n matrix of floats.
parameters: {n: {default: 4096, minimum: 1}}
emulate_up_to: {n: 256}  # what is verified where there is no GPU
checks: [{n: [1, 33, 100]}]  # verified, but not timed
sweeps:
  default: {cases: [{n: [256, 1024, 4096]}], profile: [{n: 4096}]}
