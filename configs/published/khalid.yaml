title: HC-128 and HC-256 (Khalid and others)
citation: >-
  Ayesha Khalid, Deblin Bagchi, Goutam Paul and Anupam Chattopadhyay, "Optimized GPU Implementation
  and Performance Analysis of HC Series of Stream Ciphers"
machine: GTX 590, Phenom II X6 1100T

conclusion:
  says: With the paper's kernels, a GPU loses to a CPU core on one stream, and wins on many.
  where: sections 4.3 and 5
  rests_on: [unfit_128, unfit_256, fit_128, fit_256]

departures:
  - title: __syncwarp
    says: >-
      The paper's three updating threads rely on a warp running in lock step, which no GPU since
      Volta promises. Ours meet at __syncwarp twice for every three words, a cost that theirs lacked.
    filter: {variant: [01_three_threads, 02_multi_copy, 03_both_tables, 01_block_a_stream]}
  - title: set-up timed
    says: >-
      The paper times keystream alone. Our kernels also set up the key, so where a claim does not
      take that time off, it is in both sides of the ratio.
    filter: {work: keystream}
  - title: Crypto++
    says: Our CPU code is Crypto++, where the paper's is the eSTREAM testing framework.
    filter: {variant: cpu_cryptopp}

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

disagreements:
  - >-
    Table 4 gives HC-256's set-up in shared memory as 53.56 Mbps. Its duration of 1.666 ms gives about
    37.5, by the arithmetic that fits the table's other entries.
  - >-
    That arithmetic fits only if a megabit is 2^20 bits: HC-128's 32,768 bits in 1.386 ms are 23.6
    million a second, and the table prints 22.53.
  - >-
    31 Gbps is the maximum, reached with 32768 streams, in section 4.2, and the rate of 680 streams in
    table 5.
  - >-
    Section 4.2 sees a peak at 64 streams, full use of the GPU at 128, and the maximum at 32768.
  - >-
    Section 3.1 gives HC-256 1024 keystream threads and a warp for the update, and then says that a
    block holds 1024 threads at most.
  - >-
    Section 4.2 counts 16 multiprocessors, and appendix D counts 32. The GTX 590 has two chips.
  - >-
    The abstract calls this the first mapping of the HC ciphers to a GPU. Table 5 compares it with an
    earlier one.

claims:
  three_threads:
    <<: &one
      topic: One stream
      where: section 3.1
      study: hc
      filter: {work: keystream, size: 16MiB}
      column: gbit_rate
      expect: higher
    says: Three threads for HC-128's update, and 512 for its keystream, beat a single thread.
    of: &three {variant: 01_three_threads}
    against: &single {variant: 00_one_thread}
    published: {of: 0.37, against: 0.24, unit: Gbps}
  overlap_128:
    <<: *one
    derived: true
    says: Overlapping update and keystream, on two copies of the tables, speeds up HC-128.
    of: &overlapped {variant: 02_multi_copy}
    against: *three
  overlap_256:
    <<: *one
    derived: true
    says: Overlapping update and keystream speeds up HC-256.
    filter: {work: keystream, size: 1MiB}  # at 16 MiB a process takes one sample, and all can be equal
    of: &best_256 {<<: *overlapped, cipher: hc256}
    against: *three
  both_tables:
    <<: *one
    derived: true
    says: Updating both tables at once speeds up HC-128 further.
    of: &best_128 {variant: 03_both_tables}
    against: *overlapped
  all_steps:
    <<: *one
    says: With all these steps, HC-128 is faster than on a single thread.
    where: section 3.1 and table 6
    of: *best_128
    against: *single
    published: {of: 0.95, against: 0.24, unit: Gbps}
  lighter_cipher:
    <<: *one
    derived: true
    says: One stream of HC-128 is faster than one of HC-256.
    where: table 6
    of: *best_128
    against: *best_256
    published: {of: 0.95, against: 0.41, unit: Gbps}
  rises_with_size:
    <<: *one
    says: Throughput rises with the length of the stream.
    where: section 4.1, figure 2
    of: *best_128
    against: {size: 4KiB}
    note: Most of our short stream's time is set-up, so the rise is steeper than the paper's.
  saturates:
    <<: *one
    says: For long streams, throughput levels off.
    where: section 4.1, figure 2
    of: *best_128
    against: {size: 1MiB}
    expect: similar

  shared_128:
    <<: &memories
      <<: *one
      topic: Shared against global tables
      where: section 4.1
      filter: {work: keystream, size: 1MiB}
      against: {tables: global}
    says: HC-128's keystream is faster with its tables in shared memory.
    of: *best_128
    published: {of: 0.95, against: 0.41, unit: Gbps}
  shared_256:
    <<: *memories
    says: HC-256's keystream is faster with its tables in shared memory.
    of: *best_256
    published: {of: 0.41, against: 0.15, unit: Gbps}
    figures:
      - title: Shared tables relative to global tables, for every step
        filter: {work: keystream, size: 1MiB, tables: shared, role: step, status: ok}
        y: gbit_rate
        series: cipher
        relative_to: {tables: global}
  shared_setup_128:
    <<: &setup {<<: *memories, where: table 4, filter: {work: setup, size: 64}, column: median_ms,
                expect: lower}
    says: HC-128's set-up is faster in shared memory.
    of: *three
    published: {of: 1.078, against: 1.386, unit: ms}
  shared_setup_256:
    <<: *setup
    says: HC-256's set-up is faster in shared memory.
    of: &three_256 {<<: *three, cipher: hc256}
    published: {of: 1.666, against: 1.930, unit: ms}
  global_penalty:
    topic: Shared against global tables
    says: An access to global memory costs 100 times one to a register.
    where: section 3, citing a lecture
    unmeasured: No study here times a single access. The four claims above test what follows from it.

  cpu_wins_128:
    <<: &cpu {<<: *one, topic: One stream against the CPU, where: section 4.3 and table 6}
    says: On one stream of HC-128, a CPU core is 11 times as fast as the GPU.
    of: &core {variant: cpu_cryptopp}
    against: *best_128
    times: 11
    published: {of: 10.9, against: 0.95, unit: Gbps}
  cpu_wins_256:
    <<: *cpu
    says: On one stream of HC-256, a CPU core is 18 times as fast as the GPU.
    of: &core_256 {<<: *core, cipher: hc256}
    against: *best_256
    times: 18
    published: {of: 7.5, against: 0.41, unit: Gbps}
  unfit_128:
    <<: *cpu
    says: A single stream of HC-128 loses to the CPU.
    of: *best_128
    against: *core
    expect: lower
    published: {of: 0.95, against: 10.9, unit: Gbps}
  still_unfit_128:
    <<: &still {<<: *cpu, where: "", against: *core, expect: lower}
    follows: unfit_128
    says: It still loses with our last step, which goes beyond the paper.
    of: {variant: 05_three_lanes}
  unfit_256:
    <<: *cpu
    says: A single stream of HC-256 loses to the CPU.
    of: *best_256
    against: *core
    expect: lower
    published: {of: 0.41, against: 7.5, unit: Gbps}
  still_unfit_256:
    <<: *still
    follows: unfit_256
    says: It still loses with our last step.
    of: {variant: 05_three_lanes, cipher: hc256}
  cpu_sets_up_128:
    <<: &cpu_setup {<<: *setup, topic: One stream against the CPU, against: *three}
    derived: true
    says: The CPU sets HC-128 up faster than the GPU.
    of: *core
    published: {of: 0.027, against: 1.078, unit: ms}
  cpu_sets_up_256:
    <<: *cpu_setup
    derived: true
    says: The CPU sets HC-256 up faster than the GPU.
    of: *core_256
    published: {of: 0.060, against: 1.666, unit: ms}
  asic:
    topic: One stream against the CPU
    says: An ASIC is the fastest platform for one stream of HC-128.
    where: section 4.3 and table 6
    published: {of: 22.88, against: 10.9, unit: Gbps, machine: 65 nm ASIC against Phenom II}
    unmeasured: We have no such chip, and its rate cannot share a ratio with those of our machine.

  peak_128:
    <<: &many
      topic: Many streams
      where: section 4.2, figure 4
      study: hc_streams
      filter: {work: keystream, size: 128KiB, streams: 32768}
      column: gbit_rate
    says: With 32768 streams, HC-128 reaches 31 Gbps.
    of: &block {variant: 01_block_a_stream}
    published: {of: 31, unit: Gbps}
    less: &set_up {work: setup, size: 64}
    note: The paper gives no stream length.
  peak_256:
    <<: *many
    says: With 32768 streams, HC-256 reaches 14 Gbps.
    of: &block_256 {<<: *block, cipher: hc256}
    published: {of: 14, unit: Gbps}
    less: *set_up
  most_streams_128:
    <<: &most {<<: *many, against: {streams: {from: 1, to: 4096, times: 4}}, expect: highest}
    says: HC-128 is fastest with the most streams.
    of: *block
  most_streams_256:
    <<: *most
    says: HC-256 is fastest with the most streams.
    of: *block_256
  peak_at_64:
    <<: *many
    says: On the way up, throughput has a peak at 64 streams.
    of: {<<: *block, streams: 64}
    against: {streams: [32, 128]}
    expect: higher
  full_at_128:
    <<: *many
    says: Beyond 128 streams, more streams gain only slightly.
    of: *block
    against: {streams: 256}
    expect: similar
    note: Our default sweep's first count beyond 128 is 256.
    figures:
      - title: The paper's kernel over the number of streams
        kind: lines
        filter: {<<: *block, work: keystream, size: 128KiB}
        x: streams
        y: gbit_rate
        series: cipher
        log: true
  full_later:
    <<: *many
    follows: full_at_128
    where: ""
    says: Beyond 1024 streams, more streams gain only slightly.
    note: The paper's 128 is eight blocks on each of 16 multiprocessors. A larger GPU needs more.
    of: *block
    against: {streams: 1024}
    expect: similar
  lighter_cipher_many:
    <<: *many
    derived: true
    says: Many streams of HC-128 are faster than as many of HC-256.
    of: *block
    against: *block_256
    expect: higher
    published: {of: 31, against: 14, unit: Gbps}
  shared_for_many:
    <<: *many
    says: Shared tables would speed up many streams too, if enough of them fitted.
    where: section 3
    of: {variant: 02_shared_tables}
    against: &thread {variant: 00_thread_a_stream}
    expect: higher
    note: The paper did not build this. Both of our kernels give each stream a thread.
  fit_128:
    <<: &wins {<<: *many, where: sections 4.3 and 5, against: {<<: *core, streams: 1}, expect: higher}
    says: Many streams of HC-128 beat the CPU.
    of: *block
    published: {of: 31, against: 10.9, unit: Gbps}
    note: As in the paper, the CPU's rate is that of one stream on one core.
  wins_against_all_cores:
    <<: *wins
    follows: fit_128
    where: ""
    says: The GPU also beats all cores, working on the same streams.
    of: *block
    against: {variant: cpu_cryptopp_all_cores}
  fit_256:
    <<: *wins
    says: Many streams of HC-256 beat the CPU.
    of: *block_256
    published: {of: 14, against: 7.5, unit: Gbps}
  gpu_wins_128:
    <<: *wins
    says: With 32768 streams of HC-128, the GPU is 2.8 times as fast as the CPU.
    of: *block
    less: *set_up
    times: 2.8
    published: {of: 31, against: 10.9, unit: Gbps}
  gpu_wins_256:
    <<: *wins
    says: With 32768 streams of HC-256, the GPU is 1.87 times as fast as the CPU.
    of: *block_256
    less: *set_up
    times: 1.87
    published: {of: 14, against: 7.5, unit: Gbps}

  blocks_against_threads:
    <<: &blocks
      <<: *many
      topic: 680 blocks against 174,080 threads
      where: section 4.3 and table 5
      filter: {work: keystream, size: 128KiB, streams: 680}
      of: *block
      against: {<<: [*thread, &crowd {streams: 174080, size: 16KiB}]}
      less: *set_up
      expect: higher
    says: 680 streams with a block each are 14 times as fast as 174,080 with a thread each.
    times: 14
    published: {of: 31, against: 2.26, unit: Gbps, machine: GTX 590 against GTX 295}
    note: >-
      The paper's two rates come from two GPUs, and ours from one. It gives no stream length. The
      174,080 streams are the shorter, so that they fit in memory.
  same_few_streams:
    <<: &same {<<: *blocks, where: "", follows: blocks_against_threads, against: *thread}
    says: With 680 streams for both, a block for each beats a thread for each.
    answer:
      so: Given the same few streams, a block for each is the faster design.
      opposite: Given the same few streams, a thread for each is the faster design.
      noise: Given the same few streams, the two designs are level.
  same_many_streams:
    <<: *same
    says: With 174,080 streams for both, a block for each beats a thread for each.
    of: {<<: [*block, *crowd]}
    answer:
      so: Given the same many streams, a block for each is the faster design.
      opposite: Given the same many streams, a thread for each is the faster design.
      noise: Given the same many streams, the two designs are level.
  fewer_cycles:
    <<: *blocks
    says: The 680 blocks need fewer cycles a byte than the 174,080 threads.
    column: cycles_per_byte
    expect: lower
    published: {of: 0.279, against: 4.39, unit: cycles a byte, machine: GTX 590 against GTX 295}

  at_most_192:
    <<: &sizes
      <<: *many
      topic: 192 threads a block
      where: sections 3.2 and 5
      filter: {work: keystream, size: 128KiB, streams: 4096}
      of: *block
      against: {writers: [32, 64, 256, 512]}
      expect: highest
    says: A block of 192 threads beats larger blocks, of which fewer fit on a multiprocessor.
    where: section 3.2
    against: {writers: [256, 512]}
    expect: higher
    note: >-
      A block has "writers" keystream threads, and 64 more for HC-128 or 32 more for HC-256. The
      paper's has 128 writers.
  best_block_128:
    <<: *sizes
    derived: true
    says: For HC-128, 192 threads are the best size of block.
  best_block_256:
    <<: *sizes
    derived: true
    says: For HC-256, 160 threads are the best size of block.
    of: *block_256
    figures:
      - title: Throughput over the keystream threads of a block
        filter: {work: keystream, size: 128KiB, streams: 4096, stem: 01_block_a_stream}
        x: writers
        y: gbit_rate
        series: cipher
