title: One kernel, two launchers
description: Advances linear congruential generators with one kernel, from C++ and from CuPy.

parameters:
  n: {default: 2^18, minimum: 1}
  steps: {default: 250}
  multiplier: {default: 1664525}

emulate_up_to: {n: 1000}
checks:
  - {n: [1, 1000]}

sweeps:
  default:
    description: A kernel of about 10 µs, and one of about 1 ms.
    cases:
      - {steps: [250, 60000]}
    profile: [{steps: 60000}]
