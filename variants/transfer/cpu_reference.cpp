// Portable C++, one core, on the same pinned buffers.
#include "transfer/problem.hpp"

struct Baseline : ladder::CpuVariant<transfer::Problem> {
  void run(cudaStream_t) override { cipher->portably(message.data(), result.data(), {0, size}); }
};

LADDER_VARIANT(Baseline)
