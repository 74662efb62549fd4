title: HC-128 and HC-256, one stream
description: >-
  One stream on one thread block, with key and IV set-up on the GPU and inside every time. Steps 00
  to 03 are those of Khalid, Bagchi, Paul and Chattopadhyay, "Optimized GPU Implementation and
  Performance Analysis of HC Series of Stream Ciphers". Each word depends on the one three back, so
  the limit is the latency of dependent instructions, not any throughput.

parameters:
  cipher: {choices: &ciphers [hc128, hc256], default: hc128}
  size: {type: bytes, default: 1MiB}
  tables: {choices: &memories [global, shared], default: shared}
  work: {choices: [setup, keystream, encrypt], default: encrypt}
inputs: [key, iv]
libraries:
  cryptopp: {headers: cryptopp}
apply: {input: message, output: result}

emulate_up_to: {size: 24KiB}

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
