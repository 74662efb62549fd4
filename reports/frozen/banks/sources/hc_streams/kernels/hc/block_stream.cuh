// What the kernels that give a stream a whole thread block have in common.
#pragma once

#include "device/launch.cuh"
#include "hc/window.cuh"

namespace hc {

// A block's memory: scratch for the set-up, then so many tables.
template <class Cipher>
LADDER_ANYWHERE constexpr std::size_t block_words(unsigned tables) {
  return kDiscardedWords<Cipher> + tables * Cipher::kWords;
}

// This block's first table, in shared memory or in its part of `global`.
template <class Cipher, bool kShared>
LADDER_INLINE Contiguous block_tables(Word* global, unsigned tables) {
  Word* words =
      kShared ? ladder::dynamic_shared<Word>() : global + blockIdx.x * block_words<Cipher>(tables);
  return {words + kDiscardedWords<Cipher>};
}

// The block's first warp sets up P and Q. Returns whether there is more for the block to do.
template <class Cipher, class Updater>
LADDER_INLINE bool set_up_block(const Job& job, Contiguous state) {
  if (threadIdx.x < 32) Updater::template setup<Cipher>(job, blockIdx.x, state);
  __syncthreads();
  if (job.setup_only && threadIdx.x == 0) {
    static_assert(kProofBytes == 16 * sizeof(Word));
    window_pass<Cipher>(false, state, state, state.from(Cipher::kWords), 16,
                        [&](unsigned, const Word* k) {
#pragma unroll
                          for (int i = 0; i < 16; ++i)
                            reinterpret_cast<Word*>(job.out)[16 * blockIdx.x + i] = k[i];
                        });
  }
  return !job.setup_only;
}

// Word j of a pass's keystream. Words 0 to 11 look back into the table as it was before the pass,
// which the paper's listings leave out: `before` is its word j - 12, for those.
template <class Cipher>
LADDER_INLINE Word keystream_word(unsigned j, Contiguous own, Word before, Contiguous other) {
  return own[j] ^ Cipher::filter(j < 12 ? before : own[j - 12], other);
}

// What thread j must keep of a table, to pass as `before` after its next update.
template <class Cipher>
LADDER_INLINE Word tail_word(unsigned j, Contiguous table) {
  return j < 12 ? table[Cipher::kWords - 12 + j] : 0;
}

}  // namespace hc
