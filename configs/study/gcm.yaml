title: AES-GCM
description: >-
  Authenticated encryption, byte for byte OpenSSL's, of one long message or of many short ones on
  the GPU. Each message has a key, an IV and AAD of its own. They change between calls, and every
  time includes the key schedules and the powers of H. AES uses table lookups, with a copy of the
  tables in each bank of shared memory.

parameters:
  key_bits: {choices: &keys [128, 192, 256], default: 128}
  direction: {choices: &both [seal, open], default: seal}
  messages: {type: integer, default: 1, minimum: 1}
  size: {type: bytes, default: 64MiB}  # of each message; its box has 16 bytes more
  ragged: {choices: ["no", "yes"], default: "no"}  # random lengths up to size
  aad_size: {type: bytes, default: 0}
  iv_size: {type: bytes, default: 12, minimum: 1}
# An iv or aad in hex sets its own size. flip forges the boxes to open: the number of the bit to
# invert, in 5 bytes, the highest first.
inputs: [key, iv, aad, flip]
libraries:
  crypto: {headers: openssl}
apply: {input: source, output: result, bits: {key_bits: key}}

emulate_up_to: {size*messages: 160KiB, aad_size*messages: 160KiB}
caps:
  one_thread: {variants: 00_tables, up_to: {size: 1MiB}}
  a_launch_a_message:
    variants: [00_tables, 01_powers_of_h, 02_tensor_cores, 03_clmad, 04_fused]
    up_to: {messages: 64}
  one_core: {variants: cpu_openssl, up_to: {size*messages: 64MiB}}
  alone: {variants: [cpu_openssl, cpu_openssl_all_cores], up_to: {size*messages: 1MiB}, without_gpu: true}

checks:
  - {size: [0, 17], aad_size: 20}
  - {key_bits: 192, direction: open, messages: 3, size: 1500, ragged: "yes", iv_size: 7}
  # A forged bit in the second box of three.
  - {direction: open, messages: 3, size: 1500, flip: "0000003200"}
  # This IV's counter wraps after 2100 blocks. The hybrid has whole bands on both sides.
  - {key_bits: 256, size: 70001,
     key: "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
     iv: "c34525c967d962f69b51cb43e9f2d7e3"}
  - {direction: *both, messages: 70, size: 600, ragged: "yes", aad_size: [13, 777], variants: &many [05_batched, 06_dispatch, what_if_no_clmad]}
  # Too large to emulate: enough for every warp, and past each threshold of the last step.
  - {key_bits: *keys, direction: *both, messages: 2, size: 20000001, iv_size: 16, aad_size: 5}
  - {direction: *both, size: {around: 8MiB, by: 1}, variants: 06_dispatch}
  - {direction: *both, messages: 5000, size: 5000, ragged: "yes", variants: *many}
  - {direction: open, messages: 9, size: 3000001, ragged: "yes", flip: "0000000100", variants: *many}
  - {direction: open, size: 140000001, iv_size: 1, flip: "0030000001", variants: *many}

sweeps:
  quick:
    description: One small message, and a small batch.
    cases:
      - {direction: *both, size: 4KiB}
      - {messages: 16, size: 1500, variants: &batches [05_batched, 06_dispatch, cpu_openssl, cpu_openssl_all_cores]}
    profile:
      - {size: 4KiB}
  default:
    description: Every step on one message, and the last steps on batches of many.
    cases:
      - {size: [1MiB, 1GiB]}
      - {messages: 64, size: 1MiB}
      - {direction: open, size: 1GiB, variants: [04_fused, 06_dispatch]}
      - {key_bits: 256, size: 1GiB, variants: [04_fused, 06_dispatch]}
      - {size: [64KiB, 4MiB, 16MiB, 256MiB], variants: [04_fused, 05_batched, 06_dispatch, cpu_openssl]}
      - {size: 1GiB, variants: what_if_no_clmad}
      - {messages: 1024, size: 1MiB, variants: &last [05_batched, 06_dispatch, what_if_no_clmad, cpu_openssl_all_cores]}
      - {messages: 32768, size: 16KiB, ragged: ["no", "yes"], variants: *last}
      - {messages: 262144, size: 1500, variants: *last}
    checks:
      - {size: 4294967313, variants: 06_dispatch}  # 4 GiB + 17
    profile:
      - {size: 1MiB, variants: 00_tables}
      - {size: 1GiB, variants: [01_powers_of_h, 02_tensor_cores, 03_clmad, 04_fused, 05_batched, 06_dispatch]}
      - {messages: 32768, size: 16KiB, variants: 05_batched}
      - {messages: 262144, size: 1500, variants: 05_batched}
  full:
    description: Every key size and both directions, on one message up to 4 GiB and on batches.
    cases:
      - {key_bits: *keys, direction: *both, size: {from: 4KiB, to: 4GiB, times: 4}}
      - {key_bits: [128, 256], direction: *both, messages: [64, 1024], size: [16KiB, 1MiB], ragged: ["no", "yes"], variants: *last}
      - {direction: *both, messages: 262144, size: [64, 576, 1500], aad_size: [0, 13], variants: *last}
    checks:
      - {direction: *both, size: 4294967313, iv_size: [12, 16]}
      - {size: 1000, aad_size: 1073741825, variants: 06_dispatch}
    profile:
      - {size: 1MiB, variants: 00_tables}
      - {size: 1GiB}

labels:
  case: "{direction} {messages} of {size} with {key_bits}"
  parameters: {key_bits: key size, aad_size: AAD size, iv_size: IV size}
  phrases: {key_bits: "AES-{}-GCM", messages: "{} messages", aad_size: "{} of AAD", iv_size: "an IV of {}"}
  choices:
    direction: {seal: sealing, open: opening}
    messages: {1: one message}
    ragged: {"no": equal lengths, "yes": ragged lengths}
  variants: {cpu_openssl_all_cores: "OpenSSL, a core for each message"}
headline:
  - {size: 1GiB}
  - {direction: open, size: 1GiB}
  - {key_bits: 256, size: 1GiB}
  - {messages: 1024, size: 1MiB}
  - {messages: 32768, size: 16KiB}
  - {messages: 262144, size: 1500}
crossover: size

figures:
  - title: One message, by its length
    caption: The last step changes from the batched kernel to the hybrid at 8 MiB.
    kind: lines
    filter: {key_bits: 128, direction: seal, messages: 1, variant: [04_fused, 05_batched, 06_dispatch]}
    x: size
    series: variant
  - title: With and without clmad
    filter: {key_bits: 128, direction: seal, variant: [06_dispatch, what_if_no_clmad]}
    x: case
    series: variant
