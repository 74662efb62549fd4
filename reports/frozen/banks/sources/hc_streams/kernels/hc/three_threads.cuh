// The paper's way through the serial parts: three threads update a table, two expand the key.
//
// A word needs the one three back, so three can be computed at once. The paper relies on a warp
// running in lock step, which no card since Volta promises; here the threads meet at __syncwarp.
#pragma once

#include "hc/ciphers.cuh"
#include "hc/tables.cuh"

namespace hc {

// Lanes of one warp call these; those that have no part return at once.
struct ThreeThreads {
  // From `from` into `to`, which may be the same.
  template <class Cipher, bool kFeedBack = false>
  LADDER_INLINE static void update(bool is_q, Contiguous from, Contiguous to, Contiguous other) {
    constexpr unsigned kWords = Cipher::kWords, kLanes = 0b111;
    const unsigned lane = threadIdx.x % 32;
    if (lane >= 3) return;
    for (unsigned first = 0; first < kWords; first += 3) {
      const unsigned j = first + lane;
      const auto back = [&](unsigned n) { return j >= n ? to[j - n] : from[j + kWords - n]; };
      Word word = 0;
      if (j < kWords) {
        const Word next = j + 1 < kWords ? from[j + 1] : to[0];
        word = Cipher::updated(is_q, {from[j], next, back(3), back(10)}, other);
        if (kFeedBack) word ^= Cipher::filter(back(12), other);
      }
      __syncwarp(kLanes);  // in place, this word is the neighbour's `next`
      if (j < kWords) to[j] = word;
      __syncwarp(kLanes);
    }
  }

  // Leaves P, then Q, in `state`. The kDiscardedWords before `state` are scratch.
  template <class Cipher>
  LADDER_INLINE static void setup(const Job& job, std::size_t stream, Contiguous state) {
    constexpr unsigned kWords = Cipher::kWords;
    Word* w = state.words - kDiscardedWords<Cipher>;
    const unsigned lane = threadIdx.x % 32;
    if (lane < 16) w[lane] = first_word<Cipher>(job, stream, lane);
    __syncwarp();
    if (lane < 2) {
      for (unsigned i = 16 + lane; i < kDiscardedWords<Cipher> + 2 * kWords; i += 2) {
        w[i] = expanded_word(i, w[i - 2], w[i - 7], w[i - 15], w[i - 16]);
        __syncwarp(0b11);
      }
    }
    __syncwarp();
    for (unsigned pass = 0; pass < Cipher::kSetupPasses; ++pass) {
      const Contiguous own = state.from(pass % 2 * kWords),
                       other = state.from((pass + 1) % 2 * kWords);
      update<Cipher, Cipher::kSetupFeedsBack>(pass % 2, own, own, other);
    }
  }
};

}  // namespace hc
