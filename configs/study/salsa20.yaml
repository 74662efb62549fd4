title: Salsa20
description: >-
  Salsa20/8, /12 and /20 on data that is on the GPU. Steps 00 and 01 are the kernels of Moinak
  Ghosh's "Fast Salsa20 crypto using CUDA"; the study "transfer" has the rest of that publication.
  At 8 and 12 rounds memory sets the limit. At 20 the ALU pipe is about as tight, and which of the
  two wins depends on the GPU.

parameters:
  key_bits: {choices: [128, 256], default: 256}
  rounds: {choices: [8, 12, 20], default: 20}
  size: {type: bytes, default: 64MiB}
  start_block: {default: 0}
inputs: [key, iv]
libraries:
  cryptopp: {headers: cryptopp}
  sodium: {headers: [sodium.h, sodium]}
apply: {input: message, output: result, bits: {key_bits: key}}

emulate_up_to: {size: 128KiB}
caps:
  reference: {variants: cpu_reference, up_to: {size: 64MiB}}

checks:
  - {size: [0, 1, 15, 17, 63, 65]}
  - {key_bits: [128, 256], rounds: &rounds [8, 12, 20], size: 5001, start_block: 3}
  # A byte and a block either side of a warp's tile and of a thread block.
  - {size: [{around: 2KiB, by: 1}, {around: 2KiB, by: 64}, {around: 8KiB, by: 1}, {around: 8KiB, by: 64}]}
  # Counters that carry out of 32 bits and wrap at 64, inside a warp and between thread blocks.
  - size: [20001, 3000001]
    start_block: [0xffffffff, 0xffffffed, 0xffffff80, 0x7fffffffffffffed, 0xffffffffffffffed]

sweeps:
  quick:
    description: Two small sizes for each number of rounds.
    cases:
      - {rounds: *rounds, size: [4KiB, 1MiB]}
    profile:
      - {size: 1MiB}
  default:
    description: Salsa20/20 from 1 KiB to 1 GiB, and every number of rounds and key size.
    caps:
      no_gpu_to_compare:
        {variants: [cpu_library, cpu_library_all_cores, cpu_reference], up_to: {size: 1MiB}, without_gpu: true}
    cases:
      - {size: {from: 1KiB, to: 1GiB, times: 4}}
      - {rounds: *rounds, size: 1GiB}
      - {key_bits: [128, 256], size: 16MiB}
    checks:
      - {size: 4294967313, variants: [03_warp_transpose, 04_uniform_counter]}  # 4 GiB + 17
    profile: &profiled
      - {rounds: [20, 8], size: 256MiB}
  full:
    description: Every key size and number of rounds from 1 KiB to 4 GiB.
    cases:
      - {key_bits: [128, 256], rounds: *rounds, size: {from: 1KiB, to: 4GiB, times: 2}}
      - {size: 1GiB, variants: what_if_loads_wait}
    checks:
      - {size: 4294967313}
    profile: *profiled

labels:
  case: "{rounds} on {size}"
  parameters: {key_bits: key size}
  phrases: {rounds: "Salsa20/{}", key_bits: "{}-bit key", start_block: "from block {}"}
  variants:
    cpu_library: CPU library, one core
    cpu_library_all_cores: CPU library, all cores
headline:
  - {rounds: [20, 12, 8], size: 1GiB}
crossover: size
