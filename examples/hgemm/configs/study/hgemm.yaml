title: HGEMM
description: >-
  C = A Bᵀ for row-major fp16 matrices, summed in fp32, from the FP32 pipe through wmma to Hopper's
  wgmma and TMA, against cuBLAS.

parameters:
  m: {default: 4096, minimum: 1}
  n: {default: 4096, minimum: 8}
  k: {default: 4096, minimum: 8}
libraries: {cublas: {}}

emulate_up_to: {m*n*k: 2^23}
checks:
  - {m: [1, 129], n: [8, 264], k: [8, 72]}
  - {m: 48, n: 80, k: [64, 400]}  # whole fragments; one slice, and more slices than stages
  - {m: 2900, n: 3000, k: 328}    # more tiles than SMs

sweeps:
  quick:
    description: One small size.
    cases:
      - {m: 1024, n: 1024, k: 1024}
  default:
    description: A cube, and a shape that ends within a tile on every side.
    cases:
      - &cube {m: 4096, n: 4096, k: 4096}
      - &ragged {m: 4001, n: 4008, k: 2008}
    profile: [*cube]

labels:
  case: "{m} × {n} × {k}"
headline: [*cube, *ragged]
figures:
  - title: Against cuBLAS
    caption: Each step's rate over that of cuBLAS on the same case.
    kind: bars
    filter: {role: step}
    panels: case
    relative_to: {variant: cublas}
