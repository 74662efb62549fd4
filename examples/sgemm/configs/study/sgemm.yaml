title: SGEMM
description: >-
  C = A B for row-major single-precision matrices of any shape, from a thread for each element to
  double-buffered register tiles, against cuBLAS in plain FP32.

parameters:
  m: {default: 2048, minimum: 1}
  n: {default: 2048, minimum: 1}
  k: {default: 2048, minimum: 1}
build_parameters:
  depth: {choices: [8, 16], default: 8, tune: [8, 16]}     # of a slice of k
  columns: {choices: [8, 16], default: 16, tune: [8, 16]}  # of C, for each thread
libraries: {cublas: {}}

emulate_up_to: {m*n*k: 2^20}
checks:
  - {m: [1, 127, 129], n: [1, 127, 129], k: [1, 19]}
  # Rows of whole float4s, with a short slice, one slice, two, and several.
  - {m: 130, n: [4, 132], k: [4, 8, 16, 44]}
  - {m: 1000, n: 1004, k: 1012}

sweeps:
  quick:
    description: One small size.
    cases:
      - {m: 512, n: 512, k: 512}
  default:
    description: Three cubes, and a ragged shape whose rows allow no 16-byte loads.
    cases:
      - {m: 1024, n: 1024, k: 1024}
      - &middle {m: 2048, n: 2048, k: 2048}
      - &large {m: 4096, n: 4096, k: 4096}
      - &ragged {m: 2000, n: 1999, k: 2001}
    profile: [*middle]

labels:
  case: "{m} × {n} × {k}"
  phrases: {columns: "tiles of 8 by {}", depth: "slices of {}"}
headline: [*large, *middle, *ragged]
figures:
  - title: Against cuBLAS
    caption: Each step's rate over that of cuBLAS on the same case.
    kind: bars
    filter: {role: step}
    panels: case
    relative_to: {variant: cublas}
