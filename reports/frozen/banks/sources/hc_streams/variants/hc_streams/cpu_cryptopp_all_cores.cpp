// Crypto++, all cores, over the same streams. A stream never spans two cores.
#include "hc/problem.hpp"

struct Baseline : ladder::CpuVariant<hc::Problem> {
  void run(cudaStream_t) override {
    ladder::in_parallel(streams, 1, [&](std::size_t begin, std::size_t end) {
      hc::run_cryptopp(is_hc256, job(), begin, end);
    });
  }
};

LADDER_VARIANT(Baseline)
