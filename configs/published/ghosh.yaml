citation: 'Moinak Ghosh, "Fast Salsa20 crypto using CUDA, Part #2"'
# Its "MB/s" are MiB/s: they are 256,000,000 bytes over its times, divided by 2^20. Its transfer
# without streams already uses pinned memory.
tables:
  laptop:
    machine: GT 230M
    printed_in: MiB/s
    scale: 0.001048576
    rows:
      - {variant: kernel_alone, rate: 1243.599}
      - {variant: 01_pinned, rate: 659.241}
      - {variant: 02_streams, rate: 932.917}
      - {variant: 03_host_xor, rate: 1072.352}
      - {variant: cpu_reference, rate: 158.654}
      - {variant: cpu_library, rate: 519.488}
  tesla:
    machine: Tesla M2050, Xeon X5570
    printed_in: MiB/s
    scale: 0.001048576
    rows:
      - {variant: kernel_alone, rate: 15568.239}
      - {variant: 01_pinned, rate: 2484.724}
      - {variant: 02_streams, rate: 4646.553}
      - {variant: 03_host_xor, rate: 5018.107}
      - {variant: cpu_reference, rate: 192.894}
      - {variant: cpu_library, rate: 719.355}
