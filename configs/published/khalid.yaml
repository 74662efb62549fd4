citation: >-
  Ayesha Khalid, Deblin Bagchi, Goutam Paul and Anupam Chattopadhyay, "Optimized GPU Implementation
  and Performance Analysis of HC Series of Stream Ciphers"
tables:
  setup:  # Table 4. The 53.56 Mbit/s is as printed; its own 1.666 ms gives about 37.5.
    machine: GTX 590, Phenom II
    rows:
      - {cipher: hc128, variant: 01_three_threads, tables: global, median_ms: 1.386, gbit_rate: 0.02253}
      - {cipher: hc128, variant: 01_three_threads, tables: shared, median_ms: 1.078, gbit_rate: 0.02898}
      - {cipher: hc128, variant: cpu_cryptopp, tables: shared, median_ms: 0.027, gbit_rate: 1.15}
      - {cipher: hc256, variant: 01_three_threads, tables: global, median_ms: 1.930, gbit_rate: 0.03235}
      - {cipher: hc256, variant: 01_three_threads, tables: shared, median_ms: 1.666, gbit_rate: 0.05356}
      - {cipher: hc256, variant: cpu_cryptopp, tables: shared, median_ms: 0.060, gbit_rate: 1.04}
  one_stream:  # Table 6, and section 3.1 for the first two steps
    machine: GTX 590, Phenom II
    rows:
      - {cipher: hc128, variant: 00_one_thread, gbit_rate: 0.24}
      - {cipher: hc128, variant: 01_three_threads, gbit_rate: 0.37}
      - {cipher: hc128, variant: 03_both_tables, gbit_rate: 0.95, cycles_per_byte: 9.27}
      - {cipher: hc128, variant: cpu_cryptopp, gbit_rate: 10.9, cycles_per_byte: 2.36}
      - {cipher: hc256, variant: 02_multi_copy, gbit_rate: 0.41, cycles_per_byte: 21.82}
      - {cipher: hc256, variant: cpu_cryptopp, gbit_rate: 7.5, cycles_per_byte: 3.63}
  asic:  # Table 6
    machine: 65 nm ASIC
    rows:
      - {cipher: hc128, variant: 03_both_tables, gbit_rate: 22.88, cycles_per_byte: 0.5}
  memories:  # The peaks of figures 2 and 3
    machine: GTX 590
    rows:
      - {cipher: hc128, variant: 03_both_tables, tables: global, gbit_rate: 0.41}
      - {cipher: hc128, variant: 03_both_tables, tables: shared, gbit_rate: 0.95}
      - {cipher: hc256, variant: 02_multi_copy, tables: global, gbit_rate: 0.15}
      - {cipher: hc256, variant: 02_multi_copy, tables: shared, gbit_rate: 0.41}
  many_streams:  # The peaks of figure 4, at 32768 streams
    machine: GTX 590
    rows:
      - {cipher: hc128, variant: 01_block_a_stream, gbit_rate: 31}
      - {cipher: hc256, variant: 01_block_a_stream, gbit_rate: 14}
  blocks:  # Table 5: 680 blocks each
    machine: GTX 295 (Stefan), GTX 590
    rows:
      - {variant: 00_thread_a_stream, streams: 174080, gbit_rate: 2.26, cycles_per_byte: 4.39}
      - {variant: 01_block_a_stream, streams: 680, gbit_rate: 31, cycles_per_byte: 0.279}
