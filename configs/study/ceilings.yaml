# Measured in every run that has a GPU. A problem's demands name these ceilings.
title: Ceilings
description: What the card's memory, pipes and link to the host deliver to a micro-benchmark.
parameters:
  ceiling:
    choices: [copy, store, lookups, alu, issue, fp32, pcie-up, pcie-down, pcie-both]
    default: copy
  size: {type: bytes, default: 4KiB}  # for a pipe, the steps that each thread takes
emulate_up_to: {size: 4KiB}
checks:
  - {ceiling: [copy, store, lookups, alu, issue, fp32, pcie-up, pcie-down, pcie-both], size: 128}
sweeps:
  default:
    cases:
      - {ceiling: [copy, store], size: 1GiB}
      - {ceiling: [lookups, alu, issue, fp32], size: 8192}
      - {ceiling: [pcie-up, pcie-down, pcie-both], size: 256MiB}
    profile: []
