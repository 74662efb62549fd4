title: RMSNorm
description: >-
  Normalises the rows of a bf16 matrix, from eager PyTorch through torch.compile and Triton to CUDA.

parameters:
  rows: {default: 512, minimum: 1}
  columns: {default: 4096, minimum: 1}
  epsilon: {default: 1e-6, type: real}

emulate_up_to: {rows: 16}
checks:
  - {rows: 3, columns: [33, 5000]}  # rows off 16 bytes, and rows that end within a warp

sweeps:
  default:
    description: A short prompt's activations, and a training batch's.
    cases:
      - {rows: [512, 32768]}
    profile: [&large {rows: 32768}]

labels:
  case: "{rows} rows of {columns}"
headline: [*large]
