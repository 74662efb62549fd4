sections:
  - SpeedOfLight
  - ComputeWorkloadAnalysis
  - MemoryWorkloadAnalysis
  - SchedulerStats
  - WarpStateStats
  - InstructionStats
  - SourceCounters
  - Occupancy
  - LaunchStats
# Each is also a column of summary.csv.
metrics:
  - dram__bytes_read.sum
  - dram__bytes_write.sum
  - lts__t_bytes.sum
  - l1tex__t_bytes.sum
  - sm__sass_data_bytes_mem_shared.sum
  - l1tex__data_pipe_lsu_wavefronts_mem_shared.sum
  - l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum
  - smsp__inst_executed_op_shared_ld.sum
  # Sectors a request.
  - l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
  - l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
  - l1tex__t_requests_pipe_lsu_mem_global_op_st.sum
  - l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
  # Contended atomics: in the busiest slice of L2 against the mean, and in shared memory.
  - lts__d_atomic_input_cycles_active.max.pct_of_peak_sustained_elapsed
  - lts__d_atomic_input_cycles_active.avg.pct_of_peak_sustained_elapsed
  - l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom.sum
  - smsp__inst_executed_op_shared_atom.sum
max_cases: 4         # for each variant; 0 profiles nothing
replay: kernel       # or range, app-range: concurrent kernels stay concurrent, but have no source lines
clock_control: none  # or base: ncu locks the GPU's clocks while it runs
