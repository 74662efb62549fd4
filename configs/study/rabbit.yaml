title: Rabbit, many streams
description: >-
  Independent streams, each with its own key and IV, with set-up on the GPU and inside every time.
  Rabbit's arithmetic is over twice as fast as device memory, so the ladder is about how to store.

parameters:
  size: {type: bytes, default: 16KiB}  # of each stream
  streams: {default: 1024, minimum: 1}
  work: {choices: [setup, keystream, encrypt], default: encrypt}
build_parameters:  # of step 03; each is cut down to what shared memory holds
  # Of a stream, written in one go.
  row_bytes: {choices: [128, 256, 384, 512, 768, 1024], default: 512, tune: [256, 512, 1024]}
  warps: {default: 16, minimum: 1, tune: [8, 16]}  # on an SM; at most 32
inputs: [key, iv]
libraries:
  cryptopp: {headers: cryptopp}
apply: {input: message, output: result, fixed: {streams: 1}}

emulate_up_to: {streams: 1100, size*streams: 128KiB}
caps:
  uncoalesced: {variants: [00_plain_port, 01_registers], up_to: {size*streams: 1GiB}}
  one_core: {variants: cpu_cryptopp, up_to: {streams: 65536, size*streams: 64MiB}}
  all_cores: {variants: cpu_cryptopp_all_cores, up_to: {size*streams: 1GiB}}
  alone: {variants: [cpu_cryptopp, cpu_cryptopp_all_cores], up_to: {size*streams: 16MiB}, without_gpu: true}

checks:
  - {size: [0, 1, 17], streams: 3}
  - {work: setup, size: 16, streams: 35}
  # A full tile and a short one, over several rows, with streams aligned to 16, 4 and 1 bytes.
  - {work: [keystream, encrypt], size: [1168, 1100, 1101], streams: 35}
  # More streams than the GPU takes in one turn.
  - {size: 40, streams: 1061}
  - {size: [592, 601], streams: 70001}
  # No IV set-up.
  - {size: 100, streams: 3, iv: ""}

sweeps:
  quick:
    description: A few short streams.
    cases:
      - {size: 1KiB, streams: [4, 4096]}
    profile:
      - {size: 1KiB, streams: 4096}
  default:
    description: Keystream for 1 to 262144 streams, encryption, and set-up alone.
    cases:
      - {work: keystream, streams: [1, 64, 4096, 262144]}
      - &ladder {work: [keystream, encrypt], size: 4KiB, streams: 131072}
      - &setup {work: setup, size: 16, streams: [65536, 4194304]}
    profile: &profiled
      - {work: keystream, size: 4KiB, streams: 131072}
  full:
    description: Every doubling of the streams and of their size, and the last step's build parameters.
    cases:
      - {work: [keystream, encrypt], streams: {from: 1, to: 262144, times: 2}}
      - {work: [keystream, encrypt], size: [40, 576, 1500, 1501, {from: 64, to: 8KiB, times: 2}], streams: 131072}
      - *setup
      - {work: keystream, streams: 262144, row_bytes: [256, 512, 1024], warps: [8, 16], variants: 03_long_rows}
    checks:
      - {size: [16388, 16400], streams: 262147}  # past 4 GiB
    profile: *profiled

labels:
  case: "Rabbit {work}, {streams} of {size}"
  phrases: {streams: "{} streams"}
  choices:
    streams: {1: one stream}
    work: {setup: set-up alone, keystream: keystream, encrypt: encryption}
  variants:
    cpu_cryptopp: Crypto++, one core
    cpu_cryptopp_all_cores: Crypto++, all cores
headline:
  - *ladder
  - {work: keystream, streams: 262144}
crossover: streams

figures:
  - title: Keystream over the number of streams
    kind: lines
    filter: {work: keystream, size: 16KiB}
    x: streams
    series: variant
    log: true
  - title: Set-up alone
    caption: Key and IV set-ups a nanosecond, each with the 16 bytes of keystream by which it is verified.
    filter: {work: setup, status: ok}
    x: [streams, variant]
    y: [median_ms, rate, limit, limited_by]
