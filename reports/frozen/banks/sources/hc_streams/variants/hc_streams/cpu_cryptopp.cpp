// Crypto++, one core, set-up included.
#include "hc/problem.hpp"

struct Baseline : ladder::CpuVariant<hc::Problem> {
  void run(cudaStream_t) override { hc::run_cryptopp(is_hc256, job(), 0, streams); }
};

LADDER_VARIANT(Baseline)
