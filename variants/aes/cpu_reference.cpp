// Portable C++, one core: FIPS 197 a byte at a time.
//
// The same source as the unoptimised step, in a loop.
#include "aes/byte_rounds.hpp"
#include "aes/problem.hpp"
#include "aes/textbook.hpp"

using namespace aes;

struct Baseline : ladder::CpuVariant<Problem> {
  void run(cudaStream_t) override {
    const ByteRounds<ComputedProducts> rounds{{kByteTables}};
    const Job whole = job();
    with_mode(mode, [&](auto mode) {
      for (std::size_t i = 0; i < whole.blocks(); ++i) {
        transform_in_buffer<mode.value>(rounds, whole, i);
      }
    });
  }
};

LADDER_VARIANT(Baseline)
