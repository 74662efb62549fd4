# A problem's demands name these ceilings. A run with a GPU measures those that it needs.
title: Ceilings
description: What the GPU's memory, pipes and link to the host deliver to a micro-benchmark.
parameters:
  ceiling:
    choices: &all [copy, read, store, l2, lookups, alu, issue, fp32, fp64, alu-chain, lookup-chain,
                   tensor-fp64, tensor-tf32, tensor-fp16, tensor-bf16, tensor-fp8, tensor-int8,
                   pcie-up, pcie-down, pcie-both, host-copy, host-xor, pin]
    default: copy
  size: {type: bytes, default: 4KiB}  # for a pipe or the tensor cores, the steps or rounds
emulate_up_to: {size: 16KiB}
checks:
  - {ceiling: *all, size: 128}
  - {ceiling: [read, l2], size: 12304}
sweeps:
  default:
    cases:
      - {ceiling: [copy, read, store], size: 1GiB}
      - {ceiling: l2, size: 4GiB}
      - {ceiling: [lookups, alu, issue, fp32, fp64], size: 8192}
      - {ceiling: [alu-chain, lookup-chain], size: 65536}
      - ceiling: [tensor-fp64, tensor-tf32, tensor-fp16, tensor-bf16, tensor-fp8, tensor-int8]
        size: 256
      - {ceiling: [pcie-up, pcie-down, pcie-both, host-copy, host-xor, pin], size: 512MiB}
    profile: []

headline:
  - {ceiling: [copy, read, store], size: 1GiB}
  - {ceiling: l2, size: 4GiB}
  - {ceiling: [lookups, alu, issue, fp32, fp64], size: 8192}
  - {ceiling: [tensor-fp16, tensor-fp8], size: 256}
  - {ceiling: pcie-both, size: 512MiB}
figures:
  - {title: Every ceiling, x: [ceiling, unit], y: rate}
