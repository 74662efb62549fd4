citation: John Marcao, "Parallelizing AES with CUDA" (University of Pennsylvania, CIS 565)
tables:
  steps:  # AES-256-ECB encryption of 64 MB
    machine: RTX 2080 Ti
    rows:
      - {variant: 00_unoptimised, ncu_ms: 42.23, dram_rate: 4.11, no_eligible_pct: 96.63,
         stall_cycles_mio_throttle: 0.18, stall_pct_mio_throttle: 0,
         stall_cycles_lg_throttle: 213, stall_pct_lg_throttle: 93}
      - {variant: 01_constant_tables, ncu_ms: 31.17, dram_rate: 5.27, no_eligible_pct: 95.71,
         stall_cycles_mio_throttle: 140.75, stall_pct_mio_throttle: 80,
         stall_cycles_lg_throttle: 9.88, stall_pct_lg_throttle: 5}
      - {variant: 02_shared_tables, ncu_ms: 28.95, dram_rate: 5.35, no_eligible_pct: 96.64,
         stall_cycles_mio_throttle: 4.27, stall_pct_mio_throttle: 2,
         stall_cycles_lg_throttle: 176.1, stall_pct_lg_throttle: 84}
      - {variant: 03_word_operations, ncu_ms: 20.12, dram_rate: 7.44, no_eligible_pct: 95.06,
         stall_cycles_mio_throttle: 21.09, stall_pct_mio_throttle: 14,
         stall_cycles_lg_throttle: 114.3, stall_pct_lg_throttle: 76}
      - {variant: 04_block_copy, ncu_ms: 2.29, dram_rate: 58.69, no_eligible_pct: 69.39,
         stall_cycles_mio_throttle: 18, stall_pct_mio_throttle: 73,
         stall_cycles_lg_throttle: 0.35, stall_pct_lg_throttle: 1}
  key_sizes:  # duration relative to AES-128
    machine: RTX 2080 Ti
    rows:
      - {key_bits: 128, median_ms: 1.00}
      - {key_bits: 192, median_ms: 1.12}
      - {key_bits: 256, median_ms: 1.30}
