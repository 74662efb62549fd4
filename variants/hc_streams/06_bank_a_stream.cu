// A bank for each stream: 32 streams side by side, with an eighth of their tables in registers.
//
// Step 05's lookups land in random banks, so each takes three or four turns. Here none has a
// conflict, and an SM holds 32 streams of HC-256 instead of 28. Expect the shared-memory pipe to do
// half the work, and HC-256 to go at the pace at which its one updating warp can issue.
#include "hc/banks/kernel.cuh"
#include "hc/problem.hpp"

using namespace hc;

struct Step : ladder::Variant<Problem> {
  std::vector<ladder::Demand> demands() const override { return demands_in_waves(7.0 / 8); }

  void run(cudaStream_t stream) override {
    with_cipher(is_hc256, [&](auto cipher) { banks::launch<decltype(cipher)>(job(), stream); });
  }
};

LADDER_VARIANT(Step)
