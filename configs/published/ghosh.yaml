title: Salsa20 (Ghosh)
citation: 'Moinak Ghosh, "Fast Salsa20 crypto using CUDA, Part #2"'
machine: GT 230M; Tesla M2050, Xeon X5570

conclusion:
  says: >-
    Salsa20 on a GPU is bound by its transfers. With those tuned it beats a CPU core, but keeps only
    a fraction of the kernel's rate.
  where: after the list of optimisations
  rests_on: [link_decides, streams, beats_one_core]

departures:
  - title: threads of the host XOR
    says: >-
      The author gives each stream one host thread for its XOR. In our step 03 all cores share each
      chunk, since one thread would fall behind today's link.
    filter: {variant: 03_host_xor}
  - title: faster kernel
    says: Our versions with transfers all use our fastest kernel, and not the author's.
    filter: {study: transfer, variant: [00_pageable, 01_pinned, 02_streams, 03_host_xor]}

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

disagreements:
  - >-
    Sending only the keystream is said to gain "an order of magnitude". Its own listings show 1.15
    times on the laptop and 1.08 times on the Tesla.
  - >-
    Its "MB/s" are MiB/s. Each rate times its duration gives 244.14, which is its 256,000,000 bytes
    in MiB. This page calls them MiB/s.

claims:
  registers:
    topic: The kernel, and what the link leaves of it
    says: Keeping the keystream in registers is faster than buffering it in shared memory.
    where: optimisation 1
    study: salsa20
    filter: {size: 256MiB}
    of: {variant: 01_registers}
    against: {variant: 00_shared_buffer}
    expect: higher
  kernel_rate:
    topic: The kernel, and what the link leaves of it
    says: The kernel alone encrypts about 15 GB/s on the Tesla.
    where: Results on Tesla, version 1
    study: salsa20
    filter: {size: 256MiB}
    of: {variant: 01_registers}
    published: {<<: &tesla {unit: MiB/s, machine: "Tesla M2050, Xeon X5570"}, of: 15568.239}
  link_decides:
    <<: &host
      topic: The kernel, and what the link leaves of it
      study: transfer
      filter: {cipher: salsa20, size: 256MiB, streams: 16}
      expect: higher
    says: With transfers, even the version that sends least gets a fraction of the kernel's rate.
    where: after the list of optimisations
    of: &keystream {variant: 03_host_xor}
    against: {variant: kernel_alone}
    expect: lower
    published:
      - {<<: &laptop {unit: MiB/s, machine: GT 230M}, of: 1072.352, against: 1243.599}
      - {<<: *tesla, of: 5018.107, against: 15568.239}
  pinned:
    <<: *host
    says: Pinned memory is faster than pageable memory.
    where: optimisation 2
    of: &pinned {variant: 01_pinned}
    against: {variant: 00_pageable}

  streams:
    <<: &overlap {<<: *host, topic: Streams and copy engines, where: optimisation 3}
    says: Overlapping copies and kernels on streams is faster than doing one after the other.
    where: optimisation 3; versions 1 and 2
    of: &streams {variant: 02_streams}
    against: *pinned
    published:
      - {<<: *laptop, of: 932.917, against: 659.241}
      - {<<: *tesla, of: 4646.553, against: 2484.724}
  two_copy_engines:
    <<: *overlap
    says: Part of that gain comes from having two copy engines.
    where: Results on Tesla
    of: *streams
    against: &one_engine {variant: what_if_one_copy_engine}
    note: The author does not isolate it. We make the copies take turns, and change nothing else.
    answer:
      so: Copying both ways at once gains.
      opposite: Copying both ways at once loses.
      noise: Copying both ways at once gains nothing measurable.
  overlap_alone:
    <<: &ours {<<: *overlap, where: ""}
    follows: two_copy_engines
    says: With one copy engine, streams still gain.
    of: *one_engine
    against: *pinned
    answer:
      so: Hiding the kernel behind the copies gains even with one engine.
      opposite: With one engine, streams are slower than no streams.
      noise: With one engine, streams gain nothing measurable.
  sixteen_streams:
    <<: *overlap
    derived: true
    says: For 256 MB, no number of streams does better than 16.
    of: *streams
    against: &counts {streams: [1, 2, 4, 8, 32, 64]}
    expect: highest
    note: The author experimented with the count, settled on 16, and calls it good rather than best.
    answer:
      so: No count that we tried beats 16.
      opposite: Another count beats 16.
    figures:
      - title: Throughput over the number of streams
        kind: lines
        filter: {cipher: salsa20, size: 256MiB, variant: [02_streams, 03_host_xor]}
        x: streams
        series: variant
  sixteen_alone:
    <<: *ours
    follows: sixteen_streams
    says: 16 streams are measurably better than every other count.
    of: *streams
    against: *counts
    answer:
      so: It is measurably ahead of them all.
      opposite: It is not the one to choose on this machine.
      noise: But it is not the only good choice, as others tie with it.
  sixteen_for_keystream:
    <<: *overlap
    derived: true
    says: No number of streams does better than 16 when only the keystream is sent, either.
    where: optimisations 3 and 4
    of: *keystream
    against: *counts
    expect: highest

  keystream_fastest:
    <<: &only {<<: *host, topic: Sending only the keystream}
    says: Sending only the keystream, and XORing on the host, is the fastest of the three versions.
    where: Results on Tesla; versions 2 and 3
    of: *keystream
    against: {variant: [01_pinned, 02_streams]}
    published: &gains
      - {<<: *laptop, of: 1072.352, against: 932.917}
      - {<<: *tesla, of: 5018.107, against: 4646.553}
    note: The published values are against version 2, which is 02_streams.
  ring:
    <<: *only
    follows: keystream_fastest
    says: Through a small ring of buffers, sending only the keystream beats the round trip.
    of: {variant: 05_pinned_ring}
    against: *streams
  keystream_tenfold:
    <<: *only
    says: Sending only the keystream gains an order of magnitude.
    where: optimisation 4
    of: *keystream
    against: *streams
    times: 10
    published: *gains
    note: The author does not say over what. Over his version without streams it is about 2 times.

  beats_one_core:
    <<: &cpu {<<: *host, topic: Against the CPU, where: the listings}
    says: Its last version beats optimised code on one CPU core, transfers included.
    of: *keystream
    against: &library {variant: cpu_library}
    published:
      - {<<: *laptop, of: 1072.352, against: 519.268}
      - {<<: *tesla, of: 5018.107, against: 728.388}
  beats_all_cores:
    <<: *cpu
    follows: beats_one_core
    where: ""
    says: It also beats that code on all cores.
    note: The author asks what would happen, and does not try it.
    of: *keystream
    against: {variant: cpu_library_all_cores}
  simplest_beats_one_core:
    <<: *cpu
    derived: true
    says: The version without streams beats one CPU core too.
    of: *pinned
    against: *library
    published:
      - {<<: *laptop, of: 659.241, against: 519.488}
      - {<<: *tesla, of: 2484.724, against: 719.355}
  optimised_cpu:
    <<: *cpu
    derived: true
    says: Optimised CPU code beats the reference code.
    of: *library
    against: {variant: cpu_reference}
    published:
      - {<<: *laptop, of: 519.488, against: 158.654}
      - {<<: *tesla, of: 719.355, against: 192.894}
  mac:
    <<: &mac
      topic: Against the CPU
      study: secretbox
      filter: {direction: seal, size: 256MiB, mac: 0}
      column: speedup
      expect: lower
    says: With a MAC to compute as well, the GPU would pull further ahead of the CPU.
    where: before the listings, and again at the end
    note: >-
      The author offers this as a guess. Each value is the speed-up from leaving Poly1305 out of
      XSalsa20-Poly1305, so the GPU's lead grows with a MAC if its value is the lower. Here the data
      is on the device, and the CPU has one core.
    of: &on_device {data: device, variant: 04_dot_product}
    against: &one_core {variant: cpu_libsodium}
    answer:
      so: On the device, a MAC widens the GPU's lead over one core.
      opposite: On the device, a MAC costs the GPU more than it costs one core.
      noise: On the device, a MAC leaves the GPU's lead over one core as it was.
  mac_against_all_cores:
    <<: *mac
    follows: mac
    says: On the device, a MAC also slows the GPU less than all cores.
    of: *on_device
    against: &all_cores {variant: cpu_libsodium_all_cores}
    answer:
      so: Against all cores, it favours the GPU.
      opposite: Against all cores, it favours the CPU.
      noise: Against all cores, it favours neither.
  mac_host_to_host:
    <<: *mac
    follows: mac
    says: Host to host, a MAC slows the GPU less than one core.
    of: &on_host {data: host, variant: 05_overlapped}
    against: *one_core
    answer:
      so: Host to host, a MAC widens the GPU's lead over one core.
      opposite: Host to host, a MAC costs the GPU more than it costs one core.
      noise: Host to host, a MAC leaves the GPU's lead over one core as it was.
  mac_host_to_host_against_all_cores:
    <<: *mac
    follows: mac
    says: Host to host, a MAC also slows the GPU less than all cores.
    of: *on_host
    against: *all_cores
    answer:
      so: Against all cores, it favours the GPU.
      opposite: Against all cores, it favours the CPU.
      noise: Against all cores, it favours neither.
