# What a page explains in place. "|" parts a term's spellings; case and a plural's s do not matter.
terms:
  95% interval: >-
    The range that would hold the true value in 19 of 20 repeats of the measurement. It covers the
    spread between processes, but not that between days or GPUs.
  bottleneck: What holds a kernel back, by the profiler's counters. Its limit is a rate, and this is a cause.
  limit: >-
    The highest rate that the hardware allows for the least work that the problem needs. The
    tightest measured ceiling sets it.
  parent: The step that this one was derived from. By default it is the one before.
  sustained: The rate of calls back to back, once steady work has brought the GPU to its power cap.
  unverified: Nothing could check its result. It has no speed-up, and is never the best.
  variant: One implementation of a study's problem, as a step, a baseline or an experiment.
  sector: The 32 bytes in which L2 and device memory are read and written.
  lane: One of a warp's 32 threads.
  scheduler: One of an SM's four units that each issue one warp's instruction a cycle.
  ALU pipe: The unit of an SM that runs integer additions, bitwise logic, shifts and comparisons.
  bank conflict: >-
    Shared memory has 32 banks. Threads of a warp that want different words of one bank are served
    one after another.
  baseline: A variant beside the ladder that the steps are measured against, such as a CPU library.
  ceiling: The highest rate of one part of the hardware, as a micro-benchmark measured it in this run.
  coalesced | uncoalesced | coalescing: >-
    A warp's accesses are coalesced if they fall on neighbouring addresses, so that few 32-byte
    sectors serve them all.
  cold cache: L2 is flushed before each sample, so the data comes from device memory.
  constant memory: >-
    Small read-only memory with a cache of its own. It is fast only if all threads of a warp read
    the same address.
  copy engine: A unit of the GPU that moves data over PCIe while kernels run.
  CUDA events: Time stamps that the GPU takes before and after the work. They leave out the host's time.
  cycles a byte: The clock of one SM or core over the throughput of the whole device. Lower is faster.
  device memory | DRAM: The GPU's main memory, behind L2.
  divergence | divergent: Threads of one warp take different branches, which then run one after another.
  emulation: >-
    The kernel's source, compiled for the CPU and run there. It shows whether the output is right,
    and never yields a time.
  fingerprint: A hash of a variant's code and compiler flags, which tells whether a result is still current.
  FMA pipe: >-
    The unit of an SM that runs FP32 arithmetic and, in one of its halves, integer multiply-adds.
    It counts as busy as its busier half.
  GMMA: A stall. The warp waits for asynchronous matrix instructions on the tensor cores.
  IMC miss: A stall. The warp waits for a constant that was not in the immediate constant cache.
  issue slot: >-
    Each of an SM's four schedulers can start one instruction a cycle. The share of slots used says
    how busy they are.
  L1 and shared pipe: The path through which an SM's global, local and shared accesses all pass.
  L2: The cache that all SMs share, in front of device memory.
  LG throttle: >-
    A stall. The queue for local and global memory instructions is full, as when a kernel makes very
    many small accesses.
  load/store pipe: The unit of an SM that takes every load and store instruction, whatever its memory.
  local memory: A thread's private part of device memory, for what does not fit in registers.
  long scoreboard: A stall. The warp waits for data from global, local or texture memory.
  math pipe throttle: A stall. The arithmetic unit that the next instruction needs is busy.
  membar: A stall. The warp waits at a memory fence for its earlier writes.
  MIO throttle: >-
    A stall. The queue of the memory input/output unit is full. Shared-memory accesses, indexed
    constant loads, special functions and dynamic branches pass through it.
  ncu | Nsight Compute: >-
    NVIDIA's profiler. It replays a kernel to read the hardware's counters, so its durations are
    kept apart from the timed ones.
  no measurable change: The 95% interval of the ratio does not clear the smallest effect that counts.
  no warps eligible: The share of cycles in which a scheduler had no warp ready to issue.
  NVML: NVIDIA's library for reading a GPU's clocks, power and throttling.
  occupancy: >-
    The warps resident on an SM, as a share of the most that it can hold. Registers, shared memory
    and block size bound the theoretical figure; the achieved one is measured.
  pageable: Ordinary host memory. The driver copies it to and from the GPU through a pinned buffer.
  PCIe: The link between the host and the GPU.
  pinned | pinning: >-
    Host memory that the system may not move, so that the GPU can copy it directly while the host
    goes on.
  roofline: >-
    A plot of throughput over work a byte moved. Memory bandwidth bounds it by a slope, and the
    execution units by a flat roof.
  SASS: The machine code that the GPU runs.
  share of limit: >-
    The throughput over the limit, which is the rate that the tightest measured ceiling allows for the
    least work that the problem needs.
  shared memory: Fast memory inside an SM, which the threads of a block share and manage themselves.
  short scoreboard: A stall. The warp waits for a result from shared memory or a special function.
  SM: A streaming multiprocessor, one of the GPU's many processors. A thread block runs on one.
  speed-up over parent: The time of the variant that this one was derived from, over this one's.
  spill: A value that the compiler had to move from a register to local memory.
  stale: The source or the compiler flags have changed since this was measured.
  stall: A cycle in which a warp cannot issue its next instruction. The profiler records the reason.
  TEX throttle: A stall. The queue for texture instructions is full.
  wall clock: The host's clock, from an idle device until it is idle again. It includes copies and launches.
  warm cache: Nothing is flushed between samples, so data that fits may come from a cache.
  warp: 32 threads that run each instruction together.
  wavefront: One pass through the L1 or shared memory. A bank conflict or a scattered access takes several.
  zero-copy | zero copy: The kernel reads and writes pinned host memory over PCIe, with no separate copy.

# Everyday words, which are explained only where they stand alone or in a list.
labels:
  barrier: A stall. The warp waits for the rest of its block at __syncthreads().
  branch resolving: A stall. The warp waits for the target of a branch.
  dispatch stall: A stall. The warp was ready, but the dispatcher held it back for a conflict.
  drain: A stall. The warp has ended, and waits for its stores to finish.
  limit set by: The ceiling that sets the limit.
  misc: A stall for a reason that the hardware does not name.
  no instruction: A stall. The next instruction has not been fetched, as after a miss in its cache.
  not selected: The warp was ready, but the scheduler chose another. Much of this means there are warps to spare.
  selected: The cycle in which the warp issues. This is work, not waiting.
  sleeping: A stall. All threads of the warp sleep or have yielded.
  wait: A stall. The warp waits out the fixed latency of the instruction whose result it needs.
  alu: The ceiling of independent logic instructions on the ALU pipe.
  alu-chain: The ceiling of one thread's instructions that each need the one before.
  buffers: The limit of a problem that states no demands, as if each buffer moved once through device memory.
  copy: The ceiling of a kernel that copies device memory. Each byte counts once.
  fp32: The ceiling of fused multiply-adds, at two FLOPs each.
  fp64: The ceiling of fused multiply-adds in double precision, at two FLOPs each.
  host-copy: The ceiling of all the host's cores copying memory.
  host-xor: The ceiling of all the host's cores writing the XOR of two buffers.
  issue: The ceiling of instructions that the schedulers can start, over the ALU and FMA pipes together.
  l2: The ceiling of a kernel that reads from the L2 cache.
  lookup-chain: The ceiling of one thread's shared-memory lookups that each need the one before.
  lookups: The ceiling of shared-memory lookups without bank conflicts.
  pcie-both: The ceiling of copies to and from the GPU at once, in bytes of one direction.
  pcie-down: The ceiling of a copy from the GPU to pinned memory.
  pcie-up: The ceiling of a copy from pinned memory to the GPU.
  pin: The ceiling of pinning and unpinning host memory.
  read: The ceiling of a kernel that only reads device memory.
  tensor-bf16: The ceiling of the tensor cores on random BF16 matrices.
  tensor-fp16: The ceiling of the tensor cores on random FP16 matrices.
  tensor-fp64: The ceiling of the tensor cores on random FP64 matrices.
  tensor-fp8: The ceiling of the tensor cores on random FP8 matrices.
  tensor-int8: The ceiling of the tensor cores on random INT8 matrices.
  tensor-tf32: The ceiling of the tensor cores on random TF32 matrices.
  store: The ceiling of a kernel that only writes device memory.
