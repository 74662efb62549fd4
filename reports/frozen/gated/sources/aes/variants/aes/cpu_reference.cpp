// Portable C++, one core: FIPS 197 a byte at a time.
#include "aes/portable.hpp"
#include "aes/problem.hpp"

struct Baseline : ladder::CpuVariant<aes::Problem> {
  void run(cudaStream_t) override {
    aes::with_mode(mode, [&](auto mode) { aes::transform_portably<mode.value>(job()); });
  }
};

LADDER_VARIANT(Baseline)
