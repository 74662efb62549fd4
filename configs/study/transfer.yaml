title: Host to host
description: >-
  When does a GPU pay for data that starts and ends in host memory? Each step is written once, for
  any counter-mode kernel, and timed by the wall clock with Salsa20/20 and AES-128-CTR. Steps 00 to
  03 are those of Moinak Ghosh's "Fast Salsa20 crypto using CUDA". No figure includes pinning,
  except those of pin_every_call; steps 00 and 05 work on memory that is not pinned.

parameters:
  cipher: {choices: &ciphers [salsa20, aes-ctr], default: salsa20}
  size: {type: bytes, default: 256MiB}
  streams: {default: 16, minimum: 1}
inputs: [key, iv]
libraries:
  crypto: {headers: openssl}
  cryptopp: {headers: cryptopp}
  sodium: {headers: [sodium.h, sodium]}
apply: {input: message, output: result}

emulate_up_to: {size: 1200KiB}

checks:
  - {cipher: *ciphers, size: [0, 1, 4097], streams: 3}
  - {size: 1100001, streams: [1, 7]}
  - {cipher: aes-ctr, size: 300001, streams: 2, iv: 0001020304050607fffffffffffffe85}
  - {cipher: *ciphers, size: 100000001, streams: [3, 64]}

sweeps:
  quick:
    description: Two small sizes of each cipher.
    cases:
      - {cipher: *ciphers, size: [64KiB, 4MiB], streams: 4}
    profile: []
