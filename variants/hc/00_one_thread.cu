// One thread, with the last sixteen words in a register window.
//
// The designer's optimised C code, as a kernel. One lane of one warp does everything, so expect
// the card to be idle, and the time to be that lane's instruction count and memory latency.
#include "hc/block_variant.cuh"

using namespace hc;

struct Schedule {
  template <class Cipher>
  static constexpr unsigned kThreads = 1;
  static constexpr unsigned kTables = 2;

  template <class Cipher>
  LADDER_INLINE static void run(const Job& job, Contiguous state) {
    whole_stream<Cipher>(job, blockIdx.x, state);
  }
};

LADDER_VARIANT(BlockVariant<Schedule>)
