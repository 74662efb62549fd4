# Measured in every run that has a GPU. A problem's demands name these ceilings.
title: Ceilings
description: What the card's memory, pipes and link to the host deliver to a micro-benchmark.
parameters:
  ceiling:
    choices: &all [copy, store, lookups, alu, issue, fp32, alu-chain, lookup-chain,
                   pcie-up, pcie-down, pcie-both, host-copy, host-xor, pin]
    default: copy
  size: {type: bytes, default: 4KiB}  # for a pipe, the steps that each thread takes
emulate_up_to: {size: 4KiB}
checks:
  - {ceiling: *all, size: 128}
sweeps:
  default:
    cases:
      - {ceiling: [copy, store], size: 1GiB}
      - {ceiling: [lookups, alu, issue, fp32], size: 8192}
      - {ceiling: [alu-chain, lookup-chain], size: 65536}
      - {ceiling: [pcie-up, pcie-down, pcie-both, host-copy, host-xor, pin], size: 512MiB}
    profile: []
