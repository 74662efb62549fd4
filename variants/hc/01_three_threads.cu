// Three threads update a table, then 512 or 1024 produce its keystream.
//
// Set-up has the paper's two and three threads as well. The keystream becomes nearly free, but the
// update now passes every word through memory, and waits for it.
//
// Two things differ from the paper's listing. The three threads synchronise, since a warp no
// longer runs in lock step. And the first 12 keystream words get the table's old last words.
#include "hc/block_variant.cuh"
#include "hc/three_threads.cuh"

using namespace hc;

struct Schedule {
  template <class Cipher>
  static constexpr unsigned kThreads = Cipher::kWords;
  static constexpr unsigned kTables = 2;

  template <class Cipher>
  LADDER_INLINE static void run(const Job& job, Contiguous state) {
    constexpr unsigned kWords = Cipher::kWords;
    if (!set_up_block<Cipher, ThreeThreads>(job, state)) return;
    const Sink sink(job, blockIdx.x);
    const unsigned j = threadIdx.x;
    for (std::size_t pass = 0; pass < pass_count<Cipher>(job); ++pass) {
      const Contiguous own = state.from(pass % 2 * kWords),
                       other = state.from((pass + 1) % 2 * kWords);
      const Word before = tail_word<Cipher>(j, own);
      __syncthreads();
      if (j < 32) ThreeThreads::update<Cipher>(pass % 2, own, own, other);
      __syncthreads();
      sink.put(pass * kWords + j, keystream_word<Cipher>(j, own, before, other));
    }
  }
};

LADDER_VARIANT(BlockVariant<Schedule>)
