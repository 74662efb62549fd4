title: HC-128 and HC-256, many streams
description: >-
  Independent streams, each with its own key and IV, with set-up on the GPU and inside every time.
  Steps 00 and 01 are the two that Khalid, Bagchi, Paul and Chattopadhyay compare.

parameters:
  cipher: {choices: &ciphers [hc128, hc256], default: hc128}
  size: {type: bytes, default: 128KiB}  # of each stream
  streams: {default: 1024, minimum: 1}
  work: {choices: [setup, keystream, encrypt], default: encrypt}
build_parameters:
  writers: {default: 128, minimum: 32}  # keystream threads in a block of step 01
  warps: {default: 5, minimum: 2, tune: [5, 8]}        # in a block of step 04
  resident: {default: 3, minimum: 1, tune: [2, 3, 4]}  # its blocks on an SM
inputs: [key, iv]
libraries:
  cryptopp: {headers: cryptopp}
apply: {input: message, output: result, fixed: {streams: 1}}

emulate_up_to: {streams: 120, size*streams: 128KiB}
caps:
  one_core: {variants: cpu_cryptopp, up_to: {streams: 8192, size*streams: 32MiB}}
  alone: {variants: [cpu_cryptopp, cpu_cryptopp_all_cores], up_to: {streams: 1024, size*streams: 8MiB},
          without_gpu: true}

checks:
  - {size: [0, 1, 47, 49], streams: 3}
  - {cipher: *ciphers, work: setup, size: 64, streams: 5}
  # Several cycles of the tables: aligned, and ending mid-word so that no later stream is aligned.
  - {cipher: *ciphers, work: [keystream, encrypt], size: [20496, 22001], streams: 3}
  # Whole words, but no multiple of 16 bytes.
  - {cipher: *ciphers, work: [keystream, encrypt], size: [1500, 1508], streams: 9}
  # More streams than a warp, and than one wave of blocks.
  - {cipher: hc256, size: 100, streams: 35}
  - {cipher: hc128, size: 40, streams: {around: 56, per_sm: true, by: 1}}
  - {cipher: *ciphers, size: [9001, 9008], streams: 8001}
  # A last pass that ends where step 06 needs the quarter table in its registers.
  - {cipher: hc128, size: 3584, streams: 1001}
  - {cipher: hc256, size: 3072, streams: 1001}

sweeps:
  quick:
    description: A few short streams of each cipher.
    cases:
      - {cipher: *ciphers, size: 4KiB, streams: [4, 256]}
    profile:
      - {size: 4KiB, streams: 256}
  default:
    description: Keystream for 1 to 32768 streams, and encryption of packets from 64 bytes to 128 KiB.
    caps:
      no_gpu_to_compare:
        {variants: [cpu_cryptopp, cpu_cryptopp_all_cores], up_to: {size*streams: 16MiB}, without_gpu: true}
    cases:
      - {cipher: *ciphers, work: keystream, streams: [{from: 1, to: 4096, times: 4}, 32768]}
      - {cipher: *ciphers, work: encrypt, size: [{from: 64, to: 16KiB, times: 4}, 128KiB], streams: 8192}
      - {work: keystream, size: 16KiB, streams: [680, 174080], variants: [00_thread_a_stream,
         01_block_a_stream, 02_shared_tables, 03_warp_keystream, 04_writer_warps, 05_trailing_writers,
         06_bank_a_stream]}
    profile: &profiled
      - {cipher: *ciphers, work: keystream, size: 16KiB, streams: 32768}
      # Set-up is much of that case, and little of the headline's.
      - {cipher: *ciphers, work: keystream, streams: 32768, variants: 06_bank_a_stream}
  claims:
    description: >-
      Is the paper's block of 192 threads (160 for HC-256) still the best? And what does set-up take,
      which the paper leaves out of its rates?
    cases:
      - {cipher: *ciphers, work: keystream, streams: 4096, writers: [32, 64, 128, 256, 512],
         variants: 01_block_a_stream}
      - {work: keystream, streams: [32, 128], variants: 01_block_a_stream}
      - {work: keystream, streams: 680, variants: &published [00_thread_a_stream, 01_block_a_stream]}
      - {work: keystream, size: 16KiB, streams: 174080, variants: *published}
      - {work: setup, size: 64, streams: [680, 174080], variants: *published}
      - {cipher: *ciphers, work: setup, size: 64, streams: 32768, variants: 01_block_a_stream}
      - {cipher: *ciphers, work: setup, size: 64, streams: 1, variants: cpu_cryptopp}
    profile: []
  full:
    description: Every doubling of the streams and of the packet size.
    cases:
      - {cipher: *ciphers, work: [keystream, encrypt], streams: {from: 1, to: 32768, times: 2}}
      - {cipher: *ciphers, work: [keystream, encrypt], size: {from: 64, to: 128KiB, times: 2}, streams: 8192}
      - {work: keystream, size: 16KiB, streams: [680, 174080]}
    profile: *profiled

labels:
  case: "{cipher} {work}, {streams} of {size}"
  phrases: {streams: "{} streams"}
  choices:
    cipher: {hc128: HC-128, hc256: HC-256}
    streams: {1: one stream}
    work: {setup: set-up alone, keystream: keystream, encrypt: encryption}
  variants:
    cpu_cryptopp: Crypto++, one core
    cpu_cryptopp_all_cores: Crypto++, all cores
    00_thread_a_stream: A thread a stream
headline:
  - {cipher: *ciphers, work: keystream, streams: 32768}
  - {cipher: *ciphers, work: encrypt, streams: 8192}
crossover: streams

figures:
  - title: Keystream over the number of streams (the paper's figure 4)
    kind: lines
    filter: {work: keystream, size: 128KiB}
    x: streams
    y: gbit_rate
    series: variant
    panels: cipher
    log: true
  - title: The peaks of figure 4
    caption: Our times include set-up and the paper's do not; the claims page takes it off.
    filter: {work: keystream, size: 128KiB, streams: 32768, status: ok}
    x: [cipher, variant]
    y: [gbit_rate, cycles_per_byte]
    published: khalid.many_streams
  - title: 680 blocks against 174,080 threads (table 5)
    caption: >-
      Both published kernels ran 680 thread blocks: Stefan's with 256 streams each, the paper's with
      one. The paper gives no stream length. Cycles are those of one SM clock, for the whole GPU.
      Our times include set-up and the paper's do not; the claims page takes it off.
    filter: {cipher: hc128, work: keystream, size: 16KiB, streams: [680, 174080]}
    x: [variant, streams]
    y: [gbit_rate, cycles_per_byte]
    published: khalid.blocks
  - title: Packets, where set-up decides
    kind: lines
    filter: {work: encrypt, streams: 8192}
    x: size
    y: gbit_rate
    series: variant
    panels: cipher
    log: true
