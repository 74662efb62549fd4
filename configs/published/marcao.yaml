title: AES (Marcao)
citation: John Marcao, "Parallelizing AES with CUDA" (University of Pennsylvania, CIS 565)
machine: RTX 2080 Ti, Core i5-4690K

conclusion:
  says: >-
    A plain AES kernel already beats a CPU core, and four changes to how it uses memory cut its
    time to less than a tenth.
  where: Overview
  rests_on: [naive_beats_cpu, percent_faster]

departures:
  - title: compiler barrier
    says: >-
      Up to step 03, a compiler barrier keeps our ECB kernels' state in global memory, where the
      author's was. Without it today's nvcc does the block copy itself.
    filter: {mode: ecb-encrypt, variant: [00_unoptimised, 01_constant_tables, 02_shared_tables,
             03_word_operations]}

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

disagreements:
  - >-
    The overview calls the optimised kernel "92% faster" than the naive one. Its table has 2.29 ms
    against 42.23 ms, which is 18.4 times as fast, or 94.6% less time.
  - >-
    The text says that the key size hardly shows once the rounds are optimised. The table below that
    remark has AES-256 taking 30% longer than AES-128.

claims:
  all_steps:
    <<: &steps
      topic: The four optimisations
      where: Optimization Results
      study: aes
      filter: &ecb {key_bits: 256, mode: ecb-encrypt, size: 64MiB}
      column: median_ms
    derived: true
    says: The naive kernel takes 18 times as long as the one with all four optimisations.
    of: &naive {variant: 00_unoptimised}
    against: &optimised {variant: 04_block_copy}
    expect: higher
    times: 18.4
    published: {of: 42.23, against: 2.29, unit: ms}
  percent_faster:
    <<: *steps
    says: The four optimisations cut the naive kernel's time by 92%.
    where: Overview
    of: *optimised
    against: *naive
    expect: lower
    times: 0.08
    tolerance: 1.5
    published: {of: 2.29, against: 42.23, unit: ms}
    note: >-
      The author writes "92% faster". We read that as time saved, as his table suggests, and allow
      the factor by which the table differs from it. His durations are the profiler's. Ours are from
      CUDA events, which give an interval.
  lookup_tables:
    <<: *steps
    says: Lookup tables in constant memory speed up the naive kernel.
    of: &constant {variant: 01_constant_tables}
    against: *naive
    expect: lower
    published: {of: 31.17, against: 42.23, unit: ms}
  shared_memory:
    <<: *steps
    says: Moving the tables to shared memory speeds it up again.
    of: &shared {variant: 02_shared_tables}
    against: *constant
    expect: lower
    published: {of: 28.95, against: 31.17, unit: ms}
  word_operations:
    <<: *steps
    says: 32-bit accesses are faster than byte accesses.
    of: &words {variant: 03_word_operations}
    against: *shared
    expect: lower
    published: {of: 20.12, against: 28.95, unit: ms}
  largest_step:
    <<: *steps
    says: The block copy gains more than any other step.
    column: speedup
    of: *optimised
    against: {variant: [01_constant_tables, 02_shared_tables, 03_word_operations]}
    expect: higher
    note: By its table's durations, the block copy gains 8.8 times, and no other step over 1.5.

  needs_block_copy:
    <<: &left_out
      <<: *steps
      topic: Does each optimisation depend on the others? Leave one out
      expect: higher
      against: *optimised
    derived: true
    says: Without the block copy, the optimised kernel is slower.
    of: *words
    published: {of: 20.12, against: 2.29, unit: ms}
    note: >-
      The author says that each layer needs the one before to be efficient, but measured only the
      growing stack. If so, taking any one out of the finished kernel must cost time.
  needs_product_tables:
    <<: *left_out
    derived: true
    says: Without the lookup tables for MixColumns, the optimised kernel is slower.
    of: &computed {variant: what_if_no_product_tables}
  needs_shared_memory:
    <<: *left_out
    derived: true
    says: Without shared memory, the optimised kernel is slower.
    of: &unshared {variant: what_if_no_shared_memory}
  needs_word_operations:
    <<: *left_out
    derived: true
    says: Without 32-bit operations, the optimised kernel is slower.
    of: {variant: what_if_no_word_operations}
    figures:
      - title: Each optimisation left out of the finished kernel
        filter: {<<: *ecb, mode: [ecb-encrypt, ctr], variant: [03_word_operations, 04_block_copy,
                 what_if_no_product_tables, what_if_no_shared_memory, what_if_no_word_operations]}
        y: median_ms
        series: mode
        relative_to: *optimised

  ctr_is_fast:
    <<: &ctr
      <<: *steps
      topic: "The author's open question: why was optimised CTR slower than naive CTR?"
      where: Algorithm Results
      filter: &ctr_case {<<: *ecb, mode: ctr}
    says: Without any optimisation, CTR is faster than ECB.
    of: *naive
    against: {mode: ecb-encrypt}
    expect: lower
  optimised_ctr_loses:
    <<: *ctr
    says: In CTR mode, the optimised kernel is slower than the naive one.
    of: *optimised
    against: *naive
    expect: higher
    note: The author suspects the compiler. We can test our kernels only, not his.
    answer:
      so: "It happens here too: optimised CTR is slower than naive CTR."
      opposite: "It does not happen here: optimised CTR is faster than naive CTR."
      noise: "It does not happen here, but the optimisations gain nothing measurable in CTR either."
    concludes:
      - when: {<<: &never_slow {ctr_has_less_to_remove: so, block_copy_gains_less: so},
               shared_tables_cost: so}
        says: >-
          Naive CTR never had the fault that the optimisations cure: its state is in registers
          already. What is left of them trades arithmetic for table lookups, and on this GPU that
          trade loses even in shared memory. It is the likely cause on the author's GPU too.
      - when: {<<: *never_slow, loses_without_shared_memory: so}
        says: >-
          Naive CTR never had the fault that the optimisations cure: its state is in registers
          already. What is left of them trades arithmetic for table lookups, and that trade loses
          wherever lookups are slow. Here they are fast enough in shared memory, and too slow in
          constant memory. Slower lookups are the likely cause on the author's GPU, which we cannot
          test.
    figures:
      - title: The controlled experiment in CTR mode
        caption: >-
          Each step adds one optimisation to the one above it, and the last three each take one from
          step 04. Throttles are shares of the cycles between a warp's instructions.
        filter: {<<: *ctr_case, variant: [00_unoptimised, 01_constant_tables, 02_shared_tables,
                 03_word_operations, 04_block_copy, what_if_no_product_tables,
                 what_if_no_shared_memory, what_if_no_word_operations]}
        y: [median_ms, stall_pct_lg_throttle, stall_pct_mio_throttle, alu_pct, l1_pct, l1_mb, shared_mb]
  ctr_has_less_to_remove:
    <<: &why {<<: *ctr, where: "", follows: optimised_ctr_loses}
    says: Naive CTR suffers less LG throttle than naive ECB.
    column: stall_pct_lg_throttle
    of: *naive
    against: {mode: ecb-encrypt}
    expect: lower
    answer:
      so: >-
        Naive CTR's state is a counter in registers, and it suffers less of the LG throttle that the
        optimisations were made to remove from ECB.
      opposite: Naive CTR suffers even more LG throttle than naive ECB.
      noise: Naive CTR suffers as much LG throttle as naive ECB.
  block_copy_gains_less:
    <<: *why
    says: The block copy gains less in CTR than in ECB.
    note: Its gain in ECB is over step 03, which has the compiler barrier.
    column: speedup
    of: *optimised
    against: {mode: ecb-encrypt}
    expect: lower
    answer:
      so: The block copy gains less in CTR than in ECB.
      opposite: The block copy gains more in CTR than in ECB.
      noise: The block copy gains about as much in CTR as in ECB.
  constant_tables_cost:
    <<: *why
    says: Tables in constant memory slow naive CTR down.
    of: *constant
    against: *naive
    expect: higher
    answer:
      so: Tables in constant memory cost more than what they replace.
      opposite: Tables in constant memory cost less than what they replace.
      noise: Tables in constant memory cost as much as what they replace.
  constant_tables_queue:
    <<: *why
    says: Tables in constant memory raise CTR's MIO throttle.
    column: stall_pct_mio_throttle
    of: *constant
    against: *naive
    expect: higher
    answer:
      so: Their lookups queue, which shows as MIO throttle.
      opposite: They lower the MIO throttle.
      noise: They leave the MIO throttle as it was.
  loses_without_shared_memory:
    <<: *why
    says: With its tables left in constant memory, optimised CTR is slower than naive CTR.
    of: *unshared
    against: *naive
    expect: higher
    answer:
      so: >-
        With every other optimisation in place but the tables left there, optimised CTR does lose to
        naive CTR, although the author had moved his to shared memory.
      opposite: Even with the tables left there, optimised CTR beats naive CTR.
      noise: With the tables left there, optimised and naive CTR are level.
  shared_tables_cost:
    <<: *why
    says: Even in shared memory, looking up CTR's products is slower than computing them.
    of: *optimised
    against: *computed
    expect: higher
    answer:
      so: In shared memory, looking the products up is slower than computing them.
      opposite: In shared memory, looking the products up is faster than computing them.
      noise: In shared memory, looking the products up is as fast as computing them.
  naive_ctr_computes:
    <<: *why
    says: Naive CTR keeps the ALU pipe busier than the L1 and shared pipe.
    column: alu_pct
    against_column: l1_pct
    of: *naive
    expect: higher
    answer:
      so: Naive CTR leans on the ALU pipe.
      opposite: Naive CTR leans on the pipe that serves lookups.
      noise: Naive CTR loads the ALU pipe and the pipe that serves lookups alike.
  optimised_ctr_looks_up:
    <<: *why
    says: Optimised CTR keeps the L1 and shared pipe busier than the ALU pipe.
    column: l1_pct
    against_column: alu_pct
    of: *optimised
    expect: higher
    answer:
      so: >-
        Optimised CTR leans on the pipe that serves lookups, so its speed depends on how fast a GPU's
        shared memory is.
      opposite: Optimised CTR leans on the ALU pipe, not on its lookups.
      noise: Optimised CTR loads the ALU pipe and the pipe that serves lookups alike.
  filling_tables_costs:
    <<: *why
    says: On a short message, where filling the tables counts most, optimised CTR is slower.
    filter: {key_bits: 128, mode: ctr, size: 1KiB}
    of: *optimised
    against: *naive
    expect: higher
    answer:
      so: On the shortest message, where filling the tables counts most, optimised CTR loses.
      opposite: On the shortest message, where filling the tables counts most, optimised CTR wins.
      noise: On the shortest message, where filling the tables counts most, the two are level.
    figures:
      - title: CTR's time over size, relative to the naive kernel
        caption: Above 1, a step is slower than the naive kernel.
        kind: lines
        filter: {key_bits: 128, mode: ctr, variant: [00_unoptimised, 01_constant_tables,
                 02_shared_tables, 04_block_copy]}
        x: size
        y: median_ms
        series: variant
        relative_to: *naive
        log: true

  constant_raises_mio:
    <<: &counters {<<: *steps, topic: What the profiler showed, column: stall_pct_mio_throttle}
    says: Tables in constant memory raise the MIO throttle.
    of: *constant
    against: *naive
    expect: higher
    published: {of: 80, against: 0, unit: "%"}
  shared_lowers_mio:
    <<: *counters
    derived: true
    says: Shared memory lowers the MIO throttle again.
    of: *shared
    against: *constant
    expect: lower
    published: {of: 2, against: 80, unit: "%"}
  naive_waits_on_lg:
    <<: &lg {<<: *counters, column: stall_pct_lg_throttle}
    says: The naive kernel waits more on LG throttle than on MIO throttle.
    against_column: stall_pct_mio_throttle
    of: *naive
    expect: higher
    published: {of: 93, against: 0, unit: "%"}
  lg_returns:
    <<: *lg
    says: With shared tables, LG throttle outweighs MIO throttle once more.
    against_column: stall_pct_mio_throttle
    of: *shared
    expect: higher
    published: {of: 84, against: 2, unit: "%"}
  words_lower_lg:
    <<: *lg
    derived: true
    says: 32-bit accesses lower the LG throttle.
    column: stall_cycles_lg_throttle
    of: *words
    against: *shared
    expect: lower
    published: {of: 114.3, against: 176.1, unit: cycles an instruction}
  block_copy_lowers_lg:
    <<: *lg
    derived: true
    says: The block copy lowers the LG throttle.
    of: *optimised
    against: *words
    expect: lower
    published: {of: 1, against: 76, unit: "%"}
  fewer_idle_cycles:
    <<: *counters
    derived: true
    says: The optimised kernel spends fewer cycles with no warp eligible.
    column: no_eligible_pct
    of: *optimised
    against: *naive
    expect: lower
    published: {of: 69.39, against: 96.63, unit: "%"}
  memory_throughput:
    <<: *counters
    says: The optimisations raise memory throughput by 1,327%.
    column: dram_rate
    of: *optimised
    against: *naive
    expect: higher
    times: 14.27
    published: {of: 58.69, against: 4.11, unit: GB/s}
  global_traffic:
    <<: *counters
    says: The optimised kernel moves less data to and from global memory.
    column: l1_mb
    of: *optimised
    against: *naive
    expect: lower
  device_traffic:
    <<: *counters
    says: The optimised kernel moves less data to and from device memory.
    column: dram_mb
    of: *optimised
    against: *naive
    expect: lower
    note: Its table's throughputs times its durations give 134 MB against 174 MB.

  aes192:
    <<: &keys {<<: *steps, topic: "Key sizes, the CPU and the design", where: Algorithm Results}
    says: AES-192 takes 1.12 times as long as AES-128.
    of: {<<: *optimised, key_bits: 192}
    against: {key_bits: 128}
    expect: higher
    times: 1.12
    published: {of: 125.025, against: 111.328}
    note: That table names no unit, size or kernel. We take the optimised kernel.
  aes256:
    <<: *keys
    says: AES-256 takes 1.30 times as long as AES-128.
    of: *optimised
    against: {key_bits: 128}
    expect: higher
    times: 1.30
    published: {of: 145.177, against: 111.328}
  key_size_on_cpu:
    <<: *keys
    says: A longer key costs time on the CPU too.
    of: {variant: cpu_reference}
    against: {key_bits: 128}
    expect: higher
  naive_beats_cpu:
    <<: *keys
    says: Even the naive kernel is faster than the CPU.
    where: Overview
    column: rate
    of: *naive
    against: {variant: cpu_reference}
    expect: higher
    note: Its CPU code was portable C on one core, as cpu_reference is.
  naive_beats_library:
    <<: *keys
    follows: naive_beats_cpu
    where: ""
    says: The naive kernel also beats OpenSSL on all cores.
    column: rate
    of: *naive
    against: {variant: cpu_openssl_all_cores}
    expect: higher
  one_launch:
    topic: "Key sizes, the CPU and the design"
    says: A launch for each transformation would use shared memory less well than one launch for all.
    where: Design Choices
    unmeasured: Neither the author nor this project built that design, so there is nothing to time.
