title: Secretbox
description: >-
  XSalsa20-Poly1305, byte for byte libsodium's crypto_secretbox_easy. Moinak Ghosh's "Fast Salsa20
  crypto using CUDA" guessed that a MAC would let the GPU show its strength. Every time includes
  HSalsa20, r and its powers. Data on the host is pinned beforehand, and timed by the wall clock.

parameters:
  data: {choices: &places [device, host], default: device}
  direction: {choices: &both [seal, open], default: seal}
  size: {type: bytes, default: 64MiB}  # of the message; its box has 16 bytes more
build_parameters:
  mac: {choices: [0, 1], default: 1}  # 0 leaves it out of steps 04 and 05 and of the baselines
  # The tuning of steps 04 and 05.
  interleaved: {choices: [0, 1], default: 0, tune: [0, 1]}  # 1 spreads the MAC among the cipher's rounds
  resident: {default: 6, minimum: 1}  # thread blocks on an SM; more leave fewer registers
  waves: {default: 4, minimum: 1, tune: [2, 4, 8]}  # how often the grid fills the GPU
# flip forges the box to open: the number of the bit to invert, in 5 bytes, the highest first.
inputs: [key, iv, flip]
libraries:
  sodium: {headers: [sodium.h, sodium]}
apply: {input: source, output: result}

emulate_up_to: {size: 1100KiB}
caps:
  one_thread: {variants: 01_serial_mac, up_to: {size: 2MiB}}
  one_core: {variants: [00_cpu_mac, cpu_libsodium], up_to: {size: 256MiB}}
  alone: {variants: [cpu_libsodium, cpu_libsodium_all_cores], up_to: {size: 16MiB}, without_gpu: true}

checks:
  - {data: *places, direction: *both, size: [0, 1, 17, 33, 30001]}
  # Where the first tile starts, and where the first group of three ends.
  - {direction: seal, size: [{around: 2032, by: 1}, {around: 8176, by: 1}]}
  - {direction: open, size: [{around: 2KiB, by: 1}, {around: 6KiB, by: 1}]}
  # A forged bit in the tag, in a tile, and in the last byte.
  - {data: *places, direction: open, size: 10001, flip: ["000000007f", "0000008000", "0000013907"]}
  # Boxes that end with a chunk of step 05, and just after.
  - {data: host, direction: *both, size: [1048560, 1048561], variants: 05_overlapped}
  # Spans of several groups, and exponents of three digits.
  - {data: *places, direction: *both, size: 50000001, variants: [04_dot_product, 05_overlapped]}
  - {direction: *both, size: 20000001, variants: [02_powers_of_r, 03_fused, cpu_libsodium_all_cores]}
  - {data: *places, direction: open, size: 20000001, flip: "0005000001", variants: [04_dot_product, 05_overlapped]}

sweeps:
  quick:
    description: Two small sizes, in both directions and both places.
    cases:
      - {data: *places, direction: *both, size: [4KiB, 64KiB]}
    profile:
      - {size: 64KiB}
  default:
    description: Every step, the last steps against the CPU from 4 KiB to 1 GiB, and what the MAC costs.
    cases:
      - {size: [1MiB, 256MiB]}
      - data: *places
        size: {from: 4KiB, to: 256MiB, times: 16}
        variants: [04_dot_product, 05_overlapped, cpu_libsodium, cpu_libsodium_all_cores]
      - {direction: *both, size: 1GiB, variants: [04_dot_product, cpu_libsodium_all_cores]}
      - {data: host, direction: open, size: 256MiB, variants: [05_overlapped, cpu_libsodium_all_cores]}
      - data: *places
        size: 256MiB
        mac: 0
        variants: [04_dot_product, 05_overlapped, cpu_libsodium, cpu_libsodium_all_cores]
    checks:
      - {size: 4294967313, variants: 04_dot_product}  # 4 GiB + 17
    profile:
      - {size: 1MiB, variants: 01_serial_mac}
      - {size: 256MiB, variants: [02_powers_of_r, 03_fused, 04_dot_product]}
  full:
    description: Both directions and both places from 1 KiB to 4 GiB, and the tuning of step 04.
    cases:
      - {data: *places, direction: *both, size: {from: 1KiB, to: 4GiB, times: 4}}
      - {size: 1GiB, interleaved: [0, 1], waves: [2, 4, 8], variants: 04_dot_product}
    checks:
      - {data: *places, direction: *both, size: 4294967313}
      - {data: *places, direction: open, size: 4294967313, flip: "0800000100"}
    profile:
      - {size: 1MiB, variants: 01_serial_mac}
      - {direction: *both, size: 256MiB}

labels:
  case: "{direction} {size} {data}"
  choices:
    direction: {seal: sealing, open: opening}
    mac: {0: without the MAC, 1: with the MAC}
    data: {device: on the GPU, host: in host memory}
headline:
  - {size: 256MiB}
  - {direction: *both, size: 1GiB}
  - {data: host, direction: *both, size: 256MiB}
crossover: size

figures:
  - title: The GPU's lead over one core
    filter: {direction: seal, size: 256MiB}
    series: data
    relative_to: {variant: cpu_libsodium}
  - title: Against all cores
    caption: Above 1, the GPU pays. Pinning is not included.
    kind: lines
    filter: {direction: seal, variant: [04_dot_product, 05_overlapped, cpu_libsodium_all_cores]}
    x: size
    series: variant
    panels: data
    relative_to: {variant: cpu_libsodium_all_cores}
    log: true
  - title: Where the time goes, host to host
    caption: Opening holds the message on the GPU until the tag has matched.
    kind: timeline
    filter: {data: host, size: 256MiB, variant: 05_overlapped}
  - title: Where the time goes with the MAC on the CPU
    kind: timeline
    filter: {data: device, size: 256MiB, variant: 00_cpu_mac}
