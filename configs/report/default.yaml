# The figures that every study gets, after its own. Experiments stay out of them.
figures:
  - title: The ladder against the limit
    kind: bars
    filter: {headline: true}
    panels: case
  - title: What each step gains
    filter: {headline: true, role: step, status: ok}
    x: [case, variant]
    y: [median_ms, rate, parent, speedup, limit, limit_pct, limited_by]
  - title: Why warps wait
    caption: Each stall reason as a share of the cycles between two instructions of a warp.
    kind: bars
    filter: {profiled: true}
    y: stall_pct_*
    stacked: true
    panels: case
  - title: How busy each unit is
    filter: {profiled: true}
    x: [case, variant]
    y: [ncu_ms, issue_pct, alu_pct, fma_pct, lsu_pct, l1_pct, l2_pct, dram_pct]
  - title: Bytes moved at each memory level, first step against last
    kind: bars
    filter: {profiled: true, rung: [first, last]}
    y: [shared_mb, l1_mb, l2_mb, dram_mb]
    panels: case
    log: true
  - title: Registers, spills, shared memory and occupancy
    filter: {profiled: true}
    x: [case, variant]
    y: [registers, spill_bytes, shared_kib, threads, max_occupancy_pct, occupancy_pct]
  - title: Energy
    caption: The whole GPU, idle power included, while the case runs over and over with no cache flush.
    filter: {profiled: true}
    x: [case, variant]
    y: [watts, joules_per_gb]
