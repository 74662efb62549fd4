// libsodium or OpenSSL, all cores, on the same pinned buffers.
#include "transfer/problem.hpp"

struct Baseline : ladder::CpuVariant<transfer::Problem> {
  void run(cudaStream_t) override {
    ladder::in_parallel(size, 16 << 10, [&](std::size_t begin, std::size_t end) {
      cipher->by_library(message.data(), result.data(), {begin, end});
    });
  }
};

LADDER_VARIANT(Baseline)
