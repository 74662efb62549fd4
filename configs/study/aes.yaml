title: AES
description: >-
  AES-128, -192 and -256 in ECB and CTR mode, on data that is on the GPU. Steps 00 to 04 are those
  of John Marcao's "Parallelizing AES with CUDA"; the rest climb to the limit of table lookups, and
  past it. These kernels are for measurement: lookups are not constant-time, and neither mode
  authenticates anything.

parameters:
  key_bits: {choices: [128, 192, 256], default: 128}
  mode: {choices: [ecb-encrypt, ecb-decrypt, ctr], default: ctr}
  size: {type: bytes, default: 64MiB}
build_parameters:
  # Step 11. A scheduler has every fourth warp, so multiples of four give each the same mix.
  table_warps: {default: 20, minimum: 1, tune: [12, 16, 20]}
  sliced_warps: {default: 12, minimum: 1, tune: [8, 12, 16, 20]}
  blocks_at_once: {choices: [1, 2], default: 2, tune: [1, 2]}  # in a thread of a table warp
  most_shared_kib: {default: 1024, minimum: 53}     # steps 10 and 11 use at most this, or the GPU's
  hybrid_from_kib: {default: 256, minimum: 0}       # for each SM. Below it, step 11 takes plain tables.
inputs: [key, iv]
libraries:
  crypto: {headers: openssl}
apply: {input: message, output: result, bits: {key_bits: key}}

emulate_up_to: {size: 540KiB}  # step 11 takes the hybrid from 512 KiB there
caps:
  reference: {variants: cpu_reference, up_to: {size: 64MiB}}
  in_global_memory:
    variants: [00_unoptimised, 01_constant_tables, 02_shared_tables, 03_word_operations]
    up_to: {size: 64MiB}

checks:
  - {mode: ctr, size: [0, 1, 15, 17]}
  - {key_bits: &keys [128, 192, 256], mode: &modes [ecb-encrypt, ecb-decrypt, ctr], size: 528}
  # One block either side of a thread block of 256 and of 1024, and of a persistent grid.
  - mode: *modes
    size: [0, 16, {around: 4KiB, by: 16}, {around: 16KiB, by: 16}, {around: 16KiB, per_sm: true, by: 16}]
  # Step 10 keeps its fast path for whole bands of 32 KiB: one, and enough for every warp.
  - {mode: *modes, size: {around: 32KiB, by: 16}, variants: &queued [10_dot_addresses, 11_hybrid]}
  - {key_bits: *keys, mode: *modes, size: [128KiB, 20000016], variants: 10_dot_addresses}
  # Either side of each size at which step 11 changes kernels: from one copy of the tables to 32,
  # to the hybrid where those do not fit, and to the hybrid where they do.
  - mode: *modes
    size: [{around: 4KiB, per_sm: true, by: 16}, {around: 32KiB, per_sm: true, by: 16},
           {around: 256KiB, per_sm: true, by: 16}]
    variants: 11_hybrid
  - {key_bits: [192, 256], mode: *modes, size: {from: 257KiB, to: 257KiB, per_sm: true, step: 1},
     variants: 11_hybrid}
  # Counters that carry out of 8, 16, 32, 63, 64, 96 and 128 bits. At the first size, the carry
  # comes among the first blocks of the threads; at the others, in the middle of their loops.
  - mode: ctr
    size: 4099
    iv: [000102030405060708090a0b0c0d0efd, 000102030405060708090a0b0c0dfff3,
         000102030405060708090a0bffffffe1, 00010203040506077fffffffffffff85,
         0001020304050607ffffffffffffffff, 00010203ffffffffffffffffffffff40,
         ffffffffffffffffffffffffffffffff]
  - mode: ctr
    size: [70001, 7000001]
    iv: [000102030405060708090a0b0c0dfe85, 000102030405060708090a0bfffffe85,
         0001020304050607fffffffffffffe85, fffffffffffffffffffffffffffffe85]
  # The hybrid, with a carry and a partial block.
  - mode: ctr
    size: {from: 262145, to: 262145, per_sm: true, step: 1}
    iv: [000102030405060708090a0b0cfffe85, fffffffffffffffffffffffffffffe85]
    variants: 11_hybrid

sweeps:
  quick:
    description: Two small sizes of each mode.
    cases:
      - {mode: *modes, size: [4KiB, 1MiB]}
    profile:
      - {mode: ctr, size: 1MiB}
  default:
    description: Every mode from 1 KiB to 1 GiB, and the key sizes.
    caps:
      no_gpu_to_compare:
        {variants: [cpu_openssl, cpu_openssl_all_cores, cpu_reference], up_to: {size: 1MiB}, without_gpu: true}
    cases:
      - {mode: *modes, size: {from: 1KiB, to: 1GiB, times: 4}}
      - {key_bits: [128, 256], mode: *modes, size: 1GiB}
      - {key_bits: *keys, mode: ecb-encrypt, size: 64MiB}
    checks:
      # 4 GiB + 17 takes each variant some seconds. `full` has it for all.
      - {mode: ctr, size: 4294967313, variants: [08_counter_caching, 09_bitsliced, 10_dot_addresses, 11_hybrid]}
      # This build gets the study's checks too. Only in it is the hybrid small enough for racecheck.
      - {mode: ctr, size: 128KiB, hybrid_from_kib: 0, variants: 11_hybrid}
    profile:
      - &published {key_bits: 256, mode: [ecb-encrypt, ctr], size: 64MiB}
  claims:
    description: >-
      Step 04 with one of the publication's optimisations left out at a time. Without the block
      copy, it is step 03.
    cases: &left_out
      - {key_bits: 256, mode: [ecb-encrypt, ctr], size: 64MiB, variants: [00_unoptimised,
         03_word_operations, 04_block_copy, what_if_no_product_tables, what_if_no_shared_memory,
         what_if_no_word_operations]}
    profile: *left_out
  full:
    description: Every key size and mode from 1 KiB to 4 GiB.
    cases:
      - {key_bits: *keys, mode: *modes, size: {from: 1KiB, to: 4GiB, times: 2}}
      - {mode: *modes, size: 1GiB, most_shared_kib: [64, 99], variants: *queued}
      # The hybrid and the tables at the same sizes, to see where one passes the other.
      - {mode: *modes, size: {from: 8MiB, to: 64MiB, step: 8MiB}, hybrid_from_kib: [0, 1024], variants: 11_hybrid}
    checks:
      - {mode: ctr, size: 4294967313}
      - {mode: [ecb-encrypt, ecb-decrypt], size: 4294967312}
    profile:
      - *published
      - {size: 1GiB, variants: [09_bitsliced, 10_dot_addresses, 11_hybrid]}

labels:
  case: "{key_bits}-{mode} on {size}"
  parameters: {key_bits: key size}
  phrases: {key_bits: "AES-{}"}
  choices:
    mode: {ctr: CTR, ecb-encrypt: ECB encryption, ecb-decrypt: ECB decryption}
  variants: {07_persistent: Persistent blocks, 10_dot_addresses: Addresses by dp4a}
headline:
  - {key_bits: 128, mode: ctr, size: 1GiB}
  - {key_bits: 256, mode: ecb-encrypt, size: 64MiB}
  - {key_bits: [128, 256], mode: *modes, size: 1GiB}
crossover: size

figures:
  - title: Past the limit of lookups
    caption: Steps 09 to 11 each have a limit of their own. The first four steps stop at 64 MiB.
    kind: bars
    filter: {key_bits: 128, mode: [ecb-encrypt, ctr], size: 1GiB}
    panels: [key_bits, mode, size]
  - title: From the textbook to the limit
    caption: The publication's case, and the same in CTR mode, where every step applies.
    kind: bars
    filter: {key_bits: 256, mode: [ecb-encrypt, ctr], size: 64MiB}
    panels: [key_bits, mode, size]
  - title: The publication's table
    caption: >-
      The same counters for the same case, with the published values beside ours. Throttles are in
      cycles for each instruction, and as a share of all the cycles between a warp's instructions.
    filter: {key_bits: 256, mode: ecb-encrypt, size: 64MiB, role: step}
    y: [ncu_ms, dram_rate, no_eligible_pct, stall_cycles_mio_throttle, stall_pct_mio_throttle,
        stall_cycles_lg_throttle, stall_pct_lg_throttle]
    published: marcao.steps
  - title: Throughput over size, CPU against GPU
    kind: lines
    filter: {key_bits: 128, variant: [00_unoptimised, 04_block_copy, 07_persistent, 08_counter_caching,
             11_hybrid, cpu_reference, cpu_openssl, cpu_openssl_all_cores]}
    x: size
    series: variant
    panels: mode
    log: true
  - title: The cost of key size
    caption: Twelve and fourteen rounds are 1.2 and 1.4 times the work of ten.
    filter: {mode: ecb-encrypt, size: 64MiB, variant: [00_unoptimised, 04_block_copy, 05_t_tables,
             07_persistent, cpu_openssl]}
    x: key_bits
    y: median_ms
    series: variant
    relative_to: {key_bits: 128}
    published: marcao.key_sizes
