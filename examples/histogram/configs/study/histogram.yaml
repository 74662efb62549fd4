title: Histogram
description: >-
  Counts bytes into 256 bins, from atomics in device memory to a bank of shared memory for each lane,
  against CUB. In skewed data, nine bytes in ten have the same value.

parameters:
  size: {type: bytes, default: 256MiB, minimum: 1}
  data: {choices: [uniform, skewed], default: uniform}

emulate_up_to: {size: 1MiB}
checks:
  - {size: [1, 15, 16, 17, 8191, 300007], data: [uniform, skewed]}

sweeps:
  quick:
    description: One small size.
    cases:
      - {size: 4MiB, data: [uniform, skewed]}
  default:
    description: Uniform and skewed bytes.
    cases:
      - &uniform {size: 256MiB, data: uniform}
      - &skewed {size: 256MiB, data: skewed}
    profile: [*uniform]

labels:
  case: "{size} of {data} bytes"
headline: [*uniform, *skewed]
figures:
  - title: Against CUB
    caption: Each step's rate over that of CUB on the same data.
    kind: bars
    filter: {role: step}
    panels: case
    relative_to: {variant: cub}
