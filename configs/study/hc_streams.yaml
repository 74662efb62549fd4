title: HC-128 and HC-256, many streams
description: >-
  Independent streams, each with its own key and IV, with set-up on the GPU and inside every time.
  Steps 00 and 01 are the two that Khalid, Bagchi, Paul and Chattopadhyay compare.

parameters:
  cipher: {choices: &ciphers [hc128, hc256], default: hc128}
  size: {type: bytes, default: 128KiB}  # of each stream
  streams: {default: 1024, minimum: 1}
  work: {choices: [setup, keystream, encrypt], default: encrypt}
inputs: [key, iv]
libraries:
  cryptopp: {headers: cryptopp}
apply: {input: message, output: result, fixed: {streams: 1}}

emulate_up_to: {streams: 120, size*streams: 128KiB}

checks:
  - {size: [0, 1, 47, 49], streams: 3}
  - {cipher: *ciphers, work: setup, size: 64, streams: 5}
  # Several cycles of the tables: aligned, and ending mid-word so that no later stream is aligned.
  - {cipher: *ciphers, work: [keystream, encrypt], size: [20496, 22001], streams: 3}
  # More streams than a warp, and than one wave of blocks.
  - {cipher: hc256, size: 100, streams: 35}
  - {cipher: hc128, size: 40, streams: {around: 56, per_sm: true, by: 1}}
  - {cipher: *ciphers, size: [9001, 9008], streams: 8001}

sweeps:
  quick:
    description: A few short streams of each cipher.
    cases:
      - {cipher: *ciphers, size: 4KiB, streams: [4, 256]}
    profile:
      - {size: 4KiB, streams: 256}
