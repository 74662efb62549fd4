title: HC-128 and HC-256, one stream
description: >-
  One stream on one thread block, with key and IV set-up on the GPU and inside every time. Steps 00
  to 03 are those of Khalid, Bagchi, Paul and Chattopadhyay, "Optimized GPU Implementation and
  Performance Analysis of HC Series of Stream Ciphers". Each word depends on the one three back, so
  the latency of dependent instructions sets the limit, and no throughput does.

parameters:
  cipher: {choices: &ciphers [hc128, hc256], default: hc128}
  size: {type: bytes, default: 1MiB}
  tables: {choices: &memories [global, shared], default: shared}
  work: {choices: [setup, keystream, encrypt], default: encrypt}
build_parameters:
  writers: {default: 256, minimum: 32, tune: [32, 64, 128, 256, 512]}  # keystream threads of step 05
inputs: [key, iv]
libraries:
  cryptopp: {headers: cryptopp}
apply: {input: message, output: result}

emulate_up_to: {size: 24KiB}
caps:
  published: {variants: [00_one_thread, 01_three_threads, 02_multi_copy, 03_both_tables], up_to: {size: 16MiB}}

checks:
  - {size: [0, 1, 47, 49]}
  - {cipher: *ciphers, tables: *memories, work: setup, size: 64}
  # Either side of a table, and several cycles of all copies, ending mid-word.
  - {cipher: hc128, size: [2047, 2049, 4097]}
  - {cipher: hc256, size: [4095, 4097]}
  - {cipher: *ciphers, tables: *memories, size: [22001, 300003]}
  - {cipher: *ciphers, work: keystream, size: 9002}

sweeps:
  quick:
    description: Two small sizes of each cipher.
    cases:
      - {cipher: *ciphers, size: [4KiB, 64KiB]}
    profile:
      - {size: 64KiB}
  default:
    description: Keystream from 4 KiB to 16 MiB with the tables in either memory, encryption, and set-up.
    cases:
      - {cipher: *ciphers, tables: *memories, work: keystream, size: {from: 4KiB, to: 1MiB, times: 4}}
      - {cipher: *ciphers, work: keystream, size: 16MiB}
      - {cipher: *ciphers, work: encrypt, size: 1MiB}
      - {cipher: *ciphers, tables: *memories, work: setup, size: 64}
    profile: &profiled
      - {cipher: *ciphers, work: keystream, size: 256KiB}
  full:
    description: Every combination from 1 KiB to 64 MiB.
    cases:
      - {cipher: *ciphers, tables: *memories, work: [keystream, encrypt], size: {from: 1KiB, to: 64MiB, times: 2}}
      - {cipher: *ciphers, tables: *memories, work: setup, size: 64}
    profile: *profiled

labels:
  case: "{cipher} {work} on {size}"
  choices:
    cipher: {hc128: HC-128, hc256: HC-256}
    tables: {global: tables in global memory, shared: tables in shared memory}
    work: {setup: set-up alone, keystream: keystream, encrypt: encryption}
  variants:
    cpu_cryptopp: Crypto++, one core
headline:
  - {cipher: *ciphers, work: keystream, size: 16MiB}
crossover: size

figures:
  - title: One stream on each platform (the paper's table 6)
    caption: >-
      The paper's best is step 03 for HC-128 and step 02 for HC-256, whose update reads the other
      table and so cannot do both at once. Cycles are the SM's, or the CPU's at its reported clock.
    filter: {size: 16MiB, tables: shared, work: keystream}
    x: [cipher, variant]
    y: [gbit_rate, cycles_per_byte]
    published: [khalid.one_stream, khalid.asic]
  - title: Keystream over size, shared against global tables (figures 2 and 3)
    kind: lines
    filter: {work: keystream, role: step}
    x: size
    y: gbit_rate
    series: variant
    panels: [cipher, tables]
    log: true
  - title: The peaks of figures 2 and 3
    filter: {size: 1MiB, work: keystream, role: step, status: ok}
    x: [cipher, variant, tables]
    y: [gbit_rate, cycles_per_byte]
    published: khalid.memories
  - title: Set-up alone (table 4)
    caption: >-
      Step 01 has the paper's two and three threads. As there, the rate counts the bits of the two
      tables. Each time includes 64 bytes of keystream, by which the set-up is verified. The CPU
      ignores "tables".
    filter: {work: setup, variant: [00_one_thread, 01_three_threads, cpu_cryptopp]}
    x: [cipher, variant, tables]
    y: [median_ms, gbit_rate]
    published: khalid.setup
