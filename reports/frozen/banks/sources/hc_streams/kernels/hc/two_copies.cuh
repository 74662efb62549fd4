// Two copies of P and Q, so that one table's update overlaps the other's keystream.
#pragma once

#include "hc/block_stream.cuh"

namespace hc {

// The first warp updates, and kWriters more threads produce keystream.
template <class Updater, unsigned kWriters>
struct TwoCopies {
  template <class Cipher>
  static constexpr unsigned kThreads = 32 + kWriters;
  static constexpr unsigned kTables = 4;

  template <class Cipher>
  LADDER_INLINE static void run(const Job& job, Contiguous state) {
    constexpr unsigned kWords = Cipher::kWords;
    if (!set_up_block<Cipher, Updater>(job, state)) return;
    // The tables form a ring: P and Q of the set-up, then what pass 0 makes of P, and so on.
    const auto table = [&](std::size_t age) { return state.from(age % kTables * kWords); };
    const Sink sink(job, blockIdx.x);
    const std::size_t passes = pass_count<Cipher>(job);
    for (std::size_t pass = 0; pass <= passes; ++pass) {
      if (threadIdx.x < 32) {
        if (pass < passes) {
          Updater::template update<Cipher>(pass % 2, table(pass), table(pass + 2), table(pass + 1));
        }
      } else if (pass > 0) {
        const Word before = tail_word<Cipher>(threadIdx.x - 32, table(pass - 1));
        for (unsigned j = threadIdx.x - 32; j < kWords; j += kWriters) {
          sink.put((pass - 1) * kWords + j,
                   keystream_word<Cipher>(j, table(pass + 1), before, table(pass)));
        }
      }
      __syncthreads();
    }
  }
};

}  // namespace hc
