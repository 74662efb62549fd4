title: Toy
description: Adds a constant to every byte.
parameters:
  amount: {choices: [1, 2], default: 1}
  size: {type: bytes, default: 1KiB}
emulate_up_to: {size: 4KiB}
checks:
  - {size: [0, 33]}
sweeps:
  default:
    cases:
      - {size: [1KiB, 8KiB]}
crossover: size
