// P and Q updated at once, while the keystream of their previous versions is produced.
//
// Only for HC-128: HC-256's update looks words up in the other table, so it must wait for it.
// P's keystream is filtered through the Q before, which the update is overwriting by then. Hence
// the paper's two more buffers for Q.
#pragma once

#include "hc/block_stream.cuh"

namespace hc {

// A warp updates each table, and kWriters more threads produce keystream.
template <class Updater, unsigned kWriters>
struct BothTables {
  template <class Cipher>
  static constexpr unsigned kThreads = 64 + kWriters;
  static constexpr unsigned kTables = 6;

  template <class Cipher>
  LADDER_INLINE static void run(const Job& job, Contiguous state) {
    constexpr unsigned kWords = Cipher::kWords;
    if (!set_up_block<Cipher, Updater>(job, state)) return;
    const auto table = [&](bool is_q, std::size_t age) {
      return state.from((age % 2 * 2 + is_q) * kWords);
    };
    const auto buffer = [&](std::size_t age) { return state.from((4 + age % 2) * kWords); };
    const Sink sink(job, blockIdx.x);
    const std::size_t ages = ladder::divide_up(pass_count<Cipher>(job), 2);
    Word p_before = 0, q_before = 0;
    for (std::size_t age = 0; age <= ages; ++age) {
      if (threadIdx.x < 64) {
        const bool is_q = threadIdx.x >= 32;
        if (age < ages)
          Updater::template update<Cipher>(is_q, table(is_q, age), table(is_q, age + 1), state);
      } else {
        const unsigned writer = threadIdx.x - 64;
        const Contiguous p = table(false, age), q = table(true, age);
        for (unsigned j = writer; j < kWords; j += kWriters) {
          buffer(age)[j] = q[j];
          if (age == 0) continue;
          const std::size_t first = (age - 1) * 2 * kWords + j;
          sink.put(first, keystream_word<Cipher>(j, p, p_before, buffer(age - 1)));
          sink.put(first + kWords, keystream_word<Cipher>(j, q, q_before, p));
        }
        p_before = tail_word<Cipher>(writer, p);
        q_before = tail_word<Cipher>(writer, q);
      }
      __syncthreads();
    }
  }
};

}  // namespace hc
