title: The eSTREAM portfolio
description: >-
  HC-128, Rabbit, Salsa20/12 and SOSEMANUK, with AES-128-CTR as the yardstick. All encrypt data that is
  already where they run, and each stream has its own 128-bit key and IV, set up inside the time. The two
  steps are no ladder: each holds the tuned kernels for its kind of cipher.

parameters:
  cipher: {choices: &ciphers [hc128, rabbit, sosemanuk, salsa20-12, aes128-ctr], default: rabbit}
  size: {type: bytes, default: 16KiB}  # of each stream
  streams: {default: 1024, minimum: 1}
build_parameters:
  # Of a stream, written in one go, for Rabbit, SOSEMANUK and Salsa20/12.
  row_bytes: {choices: [128, 256, 384, 512, 768, 1024], default: 512}
inputs: [key, iv]
libraries:
  cryptopp: {headers: cryptopp}
  crypto: {headers: openssl}
apply: {input: message, output: result, fixed: {streams: 1}}

emulate_up_to: {streams: 120, size*streams: 540KiB}  # AES takes the hybrid from 512 KiB there
caps:
  one_core: {variants: cpu_library, up_to: {streams: 2048}}
  alone: {variants: [cpu_library, cpu_library_all_cores], up_to: {streams: 1024, size*streams: 16MiB},
          without_gpu: true}

checks:
  - {cipher: *ciphers, size: [0, 4201], streams: 1}
  - {cipher: *ciphers, size: [40, 577], streams: 35}
  # Enough streams for HC-128 to get a bank for each.
  - {cipher: hc128, size: [1500, 4112], streams: {around: 8, per_sm: true, by: 1}, variants: 00_serial_ciphers}
  # Long enough for the lowest byte of every AES counter to wrap.
  - {cipher: *ciphers, size: 4112, streams: 3}
  # One AES stream, long enough for the tables with 32 copies, and for the hybrid.
  - cipher: aes128-ctr
    size: [65535, {from: 16385, to: 16385, per_sm: true, step: 1}, {from: 262145, to: 262145, per_sm: true, step: 1}]
    streams: 1
    variants: 01_counter_ciphers
  # Counters that carry out of 64 bits, and wrap at 128.
  - {cipher: aes128-ctr, size: 100, streams: 2,
     iv: 0123456789abcdeffffffffffffffffefffffffffffffffffffffffffffffffd}

sweeps:
  quick:
    description: A few packets for each cipher.
    cases:
      - {cipher: *ciphers, size: 576, streams: 64}
    profile:
      - {cipher: rabbit, size: 576, streams: 64, variants: 00_serial_ciphers}
  default:
    description: One long stream, many streams, and packets.
    cases:
      - &long {cipher: *ciphers, size: 16MiB, streams: 1}
      - &longer {cipher: &counters [salsa20-12, aes128-ctr], size: 256MiB, streams: 1}
      - &many {cipher: *ciphers, streams: 32768}
      - {cipher: *ciphers, size: [40, 576, 1500], streams: 262144}
      - &one_core {cipher: *ciphers, size: [40, 576, 1500, 16KiB], streams: 2048, variants: cpu_library}
    profile: &profiled
      - {cipher: [hc128, rabbit, sosemanuk], streams: 32768, variants: 00_serial_ciphers}
      - {cipher: *counters, streams: 32768, variants: 01_counter_ciphers}
  full:
    description: The same, with batches from one stream to a million.
    cases:
      - *long
      - *longer
      - *one_core
      - {cipher: *ciphers, streams: [{from: 1, to: 262144, times: 4}, 32768]}
      - {cipher: *ciphers, size: [40, 576, 1500], streams: {from: 1024, to: 1048576, times: 4}}
    profile: *profiled

labels:
  case: "{cipher}, {streams} of {size}"
  phrases: {streams: "{} streams"}
  choices:
    cipher: {hc128: HC-128, rabbit: Rabbit, sosemanuk: SOSEMANUK, salsa20-12: Salsa20/12, aes128-ctr: AES-128-CTR}
    streams: {1: one stream}
  variants:
    cpu_library: CPU library, one core
    cpu_library_all_cores: CPU library, all cores
headline:
  - *many

figures:
  - title: One long stream
    caption: >-
      Only a cipher with a counter can spread one stream over the GPU, or over the cores. AES takes
      plain tables at 16 MiB and the hybrid at 256 MiB, each with its own limit.
    kind: bars
    filter: {streams: 1, size: [16MiB, 256MiB], status: ok}
    x: [cipher, variant]
    panels: size
    log: true
  - title: Many streams of 16 KiB
    caption: One core gets a smaller batch, here and below.
    kind: bars
    filter: {size: 16KiB, streams: [2048, 32768], status: ok}
    x: [cipher, variant, streams]
    log: true
  - title: Packets, set-up included
    kind: bars
    filter: {size: [40, 576, 1500], streams: [2048, 262144], status: ok}
    x: [variant, streams]
    series: size
    panels: cipher
    log: true
  - title: The GPU against one core
    caption: Rate over rate. The core's batch is 2048 streams, so its packets stay in its caches.
    filter: &batches {role: step, streams: [32768, 262144], size: [40, 576, 1500, 16KiB], status: ok}
    x: [cipher, variant]
    series: [size, streams]
    relative_to: {variant: cpu_library, streams: 2048}
  - title: The GPU against all cores
    filter: *batches
    x: [cipher, variant]
    series: [size, streams]
    relative_to: {variant: cpu_library_all_cores}
  - title: Against AES-128-CTR on the GPU
    filter: *batches
    x: [cipher, variant]
    series: [size, streams]
    relative_to: {cipher: aes128-ctr, variant: 01_counter_ciphers}
  - title: Energy for a gigabyte
    caption: Many streams of 16 KiB. The whole GPU, idle power included; the CPU's energy is not measured.
    kind: bars
    filter: {profiled: true}
    x: [cipher, variant]
    y: joules_per_gb
