// Three lanes update a table with everything that they wait for in registers.
//
// A lane computes every third word, so the word three back is its own last one. The word ten back
// is its neighbour's of three or four rounds ago, and a shuffle has that long to bring it. The old
// words are fetched a group ahead. That leaves only the cipher's own chain between two rounds.
#pragma once

#include "hc/one_thread.cuh"

namespace hc {

struct ThreeLanes : OneThread {
  // `from` and `to` differ. The other 29 lanes repeat the work of the first three: shuffles in a
  // whole warp need no check for divergence.
  template <class Cipher>
  LADDER_INLINE static void update(bool is_q, Contiguous from, Contiguous to, Contiguous other) {
    constexpr unsigned kWords = Cipher::kWords, kRounds = kWords / 3;
    // Rounds in a group: 170 are 17 of 10, and 341 are 31 of 11.
    constexpr unsigned kGroup = kRounds % 10 == 0 ? 10 : 11;
    static_assert(kRounds % kGroup == 0);
    const unsigned lane = threadIdx.x % 32 % 3, neighbour = (lane + 2) % 3;
    const bool writes = threadIdx.x % 32 < 3;

    Word own = from[kWords - 3 + lane];
    Word arrived[4];  // the neighbour's words of four, three, two and one round ago
#pragma unroll
    for (int i = 0; i < 4; ++i) arrived[i] = from[kWords - 12 + 3 * i + neighbour];
    const auto advance = [&](Word old, Word next) {
      own = Cipher::updated(is_q, {old, next, own, lane == 0 ? arrived[0] : arrived[1]}, other);
      arrived[0] = arrived[1], arrived[1] = arrived[2], arrived[2] = arrived[3];
      arrived[3] = __shfl_sync(~0u, own, neighbour);
    };

    Word old[kGroup], next[kGroup];
#pragma unroll
    for (unsigned i = 0; i < kGroup; ++i)
      old[i] = from[3 * i + lane], next[i] = from[3 * i + lane + 1];
#pragma unroll 2
    for (unsigned first = 0; first < 3 * kRounds; first += 3 * kGroup) {
      // The last group has nothing to fetch, and reads its own words again.
      const Contiguous ahead = from.from(min(first + 3 * kGroup, 3 * (kRounds - kGroup)) + lane);
      Word made[kGroup];
#pragma unroll
      for (unsigned i = 0; i < kGroup; ++i) {
        advance(old[i], next[i]);
        made[i] = own;
        old[i] = ahead[3 * i], next[i] = ahead[3 * i + 1];
      }
#pragma unroll
      for (unsigned i = 0; i < kGroup; ++i) {
        if (writes) to[first + 3 * i + lane] = made[i];
      }
    }

    // One or two words remain, and the last of them needs the new word 0.
    __syncwarp();
    const unsigned j = min(3 * kRounds + lane, kWords - 1);
    advance(from[j], j + 1 < kWords ? from[j + 1] : to[0]);
    if (writes && 3 * kRounds + lane < kWords) to[j] = own;
  }
};

}  // namespace hc
