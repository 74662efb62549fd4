description: The softmax of each row of a matrix of floats.
parameters: {rows: {default: 4096, minimum: 1}, columns: {default: 2048, minimum: 1}}
emulate_up_to: {rows: 16}  # what is verified where there is no GPU
checks: [{rows: 3, columns: [1, 33, 1000]}]  # verified, but not timed
sweeps:
  default: {cases: [{rows: [256, 4096]}], profile: [{rows: 4096}]}
