title: Host to host
description: >-
  When does a GPU pay for data that starts and ends in host memory? Each step is written once, for
  any counter-mode kernel, and timed by the wall clock with Salsa20/20 and AES-128-CTR. Steps 00 to
  03 are those of Moinak Ghosh's "Fast Salsa20 crypto using CUDA".
assumes: >-
  Every time includes the copies over PCIe. The buffers are pinned beforehand, outside the time,
  except that steps 00 and 05 work on memory that is not pinned, and pin_every_call times the pinning.
  The CPU baselines read and write the same pinned buffers.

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
caps:
  reference: {variants: cpu_reference, up_to: {size: 256MiB}}

checks:
  - {cipher: *ciphers, size: [0, 1, 4097], streams: 3}
  - {size: 1100001, streams: [1, 7]}
  - {cipher: aes-ctr, size: 300001, streams: 2, iv: 0001020304050607fffffffffffffe85}
  - {cipher: *ciphers, size: 50000001, streams: 61}

sweeps:
  quick:
    description: Two small sizes of each cipher.
    cases:
      - {cipher: *ciphers, size: [64KiB, 4MiB], streams: 4}
    profile: []
  default:
    description: Both ciphers from 64 KiB to 1 GiB, and 1 to 64 streams for the steps that they shape.
    caps:
      no_gpu_to_compare:
        {variants: [cpu_library, cpu_library_all_cores, cpu_reference], up_to: {size: 4MiB}, without_gpu: true}
    cases:
      - cipher: *ciphers
        size: &sizes {from: 64KiB, to: 1GiB, times: 4}
        variants: [00_pageable, 01_pinned, 02_streams, 03_host_xor, 04_zero_copy, 05_pinned_ring,
                   06_cpu_and_gpu, kernel_alone, cpu_library, cpu_library_all_cores]
      - {size: [1MiB, 16MiB, 256MiB], variants: [pin_every_call, cpu_reference]}
      - {size: *sizes, streams: &streams {from: 1, to: 64, times: 2}, variants: [02_streams, 03_host_xor]}
      - {cipher: aes-ctr, size: 256MiB, streams: *streams, variants: 02_streams}
    # ncu serialises what these steps overlap, and the kernels have their own studies.
    profile: []
  claims:
    description: What does the second copy engine gain?
    cases:
      - {size: 256MiB, variants: [01_pinned, what_if_one_copy_engine, 02_streams]}
    profile: []
  full:
    description: Every combination.
    cases:
      - {cipher: *ciphers, size: *sizes, streams: *streams}
    checks:
      - {cipher: *ciphers, size: 4294967313}
    profile: []

labels:
  case: "{cipher} on {size}"
  phrases: {streams: "{} streams"}
  choices:
    cipher: {salsa20: Salsa20/20, aes-ctr: AES-128-CTR}
    streams: {1: one stream}
  variants:
    cpu_library: CPU library, one core
    cpu_library_all_cores: CPU library, all cores
    cpu_reference: Portable C++, one core
    kernel_alone: The kernel alone
    what_if_one_copy_engine: Streams on one copy engine
headline:
  - {cipher: *ciphers, size: 1GiB}
crossover: size
contenders:
  data on the host, GPU alone: [00_pageable, 01_pinned, 02_streams, 03_host_xor, 04_zero_copy, 05_pinned_ring]
  data on the host and not pinned, GPU alone: [00_pageable, 05_pinned_ring]
  data on the host, CPU and GPU: 06_cpu_and_gpu
  data on the device: kernel_alone

figures:
  - title: The publication's results
    caption: >-
      It encrypted 256,000,000 bytes. Its optimised CPU code ran on one core. No figure here includes
      pinning.
    filter: {cipher: salsa20, size: 256MiB, streams: 16, variant: [kernel_alone, 01_pinned, 02_streams,
             03_host_xor, cpu_reference, cpu_library, cpu_library_all_cores]}
    published: [ghosh.laptop, ghosh.tesla]
  - title: Streams against size
    caption: >-
      The publication found 16 streams best for 256 MiB, which is 16 MiB each. The best of each
      column is in bold. Pinning is not included.
    kind: heatmap
    filter: {cipher: salsa20, variant: [02_streams, 03_host_xor]}
    x: size
    series: streams
    panels: variant
  - title: Is 16 streams of 16 MiB still the best?
    filter: {size: 256MiB, variant: [02_streams, 03_host_xor]}
    x: streams
    series: [variant, cipher]
    relative_to: {streams: 16}
  - title: Where the time goes
    caption: >-
      The median of five separate runs, with an event around every copy and kernel. Work on the host has a
      stripe for each thread. In the zero-copy step, the kernel does the transfers itself.
    kind: timeline
    filter: {cipher: salsa20, size: 256MiB, streams: 16, variant: [00_pageable, 01_pinned, 02_streams,
             03_host_xor, 04_zero_copy, 05_pinned_ring, 06_cpu_and_gpu, pin_every_call]}
  - title: The cost of pinning
    caption: >-
      pin_every_call is 02_streams with both buffers pinned and unpinned inside the time. The other
      two steps never pin the message. The ceiling "pin" is the rate of pinning and unpinning alone.
    filter: {cipher: salsa20, size: [1MiB, 16MiB, 256MiB], streams: 16,
             variant: [02_streams, pin_every_call, 00_pageable, 05_pinned_ring]}
    x: size
    y: median_ms
    series: variant
  - title: Against all cores
    caption: Above 1, the GPU pays. Pinning is not included.
    kind: lines
    filter: {streams: 16, variant: [00_pageable, 01_pinned, 02_streams, 03_host_xor, 04_zero_copy,
             05_pinned_ring, 06_cpu_and_gpu, cpu_library_all_cores]}
    x: size
    series: variant
    panels: cipher
    relative_to: {variant: cpu_library_all_cores}
