// The serial parts on a single thread with a register window, in place of the paper's three.
#pragma once

#include "hc/window.cuh"

namespace hc {

// Lanes of one warp call these, as they would call ThreeThreads.
struct OneThread {
  template <class Cipher>
  LADDER_INLINE static void update(bool is_q, Contiguous from, Contiguous to, Contiguous other) {
    if (threadIdx.x % 32 == 0) window_update<Cipher>(is_q, from, to, other);
  }

  template <class Cipher>
  LADDER_INLINE static void setup(const Job& job, std::size_t stream, Contiguous state) {
    if (threadIdx.x % 32 == 0) window_setup<Cipher>(job, stream, state);
  }
};

}  // namespace hc
