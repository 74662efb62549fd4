// A stream on one thread, with the last sixteen words in registers, as Wu's own code has them.
//
// Words 3, 10 and 12 back then cost no memory access. Sixteen steps run between two stores, so
// the compiler is free to overlap their lookups.
#pragma once

#include "hc/ciphers.cuh"
#include "hc/output.cuh"
#include "hc/tables.cuh"

namespace hc {

// Updates the first `words` of a table from `from` into `to`, which may be the same. `use(j,
// keystream)` gets each sixteen keystream words; if it ignores them, they are not computed.
template <class Cipher, bool kFeedBack = false, class Table, class Use>
LADDER_INLINE void window_pass(bool is_q, Table from, Table to, Table other, unsigned words,
                               Use use) {
  constexpr unsigned kWords = Cipher::kWords;
  Word window[16], old[16], ahead[16];
  from.from(kWords - 16).load(window);
  from.load(ahead);
#pragma unroll 2
  for (unsigned j = 0; j < words; j += 16) {
#pragma unroll
    for (int i = 0; i < 16; ++i) old[i] = ahead[i];
    // Fetched a group early, to hide the latency.
    (j + 16 < kWords ? from.from(j + 16) : to).load(ahead);
    Word keystream[16];
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      const auto back = [&](int distance) { return window[(i + 16 - distance) % 16]; };
      const Word next = i < 15 ? old[(i + 1) % 16] : ahead[0];
      const Word word = Cipher::updated(is_q, {old[i], next, back(3), back(10)}, other);
      keystream[i] = word ^ Cipher::filter(back(12), other);
      window[i] = kFeedBack ? keystream[i] : word;
    }
    to.from(j).store(window);
    use(j, keystream);
  }
}

// A whole pass without keystream.
template <class Cipher, bool kFeedBack = false, class Table>
LADDER_INLINE void window_update(bool is_q, Table from, Table to, Table other) {
  window_pass<Cipher, kFeedBack>(is_q, from, to, other, Cipher::kWords,
                                 [](unsigned, const Word*) {});
}

// Leaves P, then Q, in `state`.
template <class Cipher, class Table>
LADDER_INLINE void window_setup(const Job& job, std::size_t stream, Table state) {
  constexpr unsigned kDiscarded = kDiscardedWords<Cipher>;
  Word w[16];
#pragma unroll
  for (int i = 0; i < 16; ++i) w[i] = first_word<Cipher>(job, stream, i);
#pragma unroll 1
  for (unsigned j = 16; j < kDiscarded + 2 * Cipher::kWords; j += 16) {
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      w[i] = expanded_word(j + i, w[(i + 14) % 16], w[(i + 9) % 16], w[(i + 1) % 16], w[i]);
    }
    if (j >= kDiscarded) state.from(j - kDiscarded).store(w);
  }
#pragma unroll 1
  for (unsigned pass = 0; pass < Cipher::kSetupPasses; ++pass) {
    const Table own = state.from(pass % 2 * Cipher::kWords);
    const Table other = state.from((pass + 1) % 2 * Cipher::kWords);
    window_update<Cipher, Cipher::kSetupFeedsBack>(pass % 2, own, own, other);
  }
}

// The whole result of a stream whose state is set up.
template <class Cipher, class Table>
LADDER_INLINE void window_keystream(const Job& job, std::size_t stream, Table state) {
  constexpr unsigned kWords = Cipher::kWords;
  const Sink sink(job, stream);
  const std::size_t total = ladder::divide_up(job.bytes, sizeof(Word));
#pragma unroll 1
  for (std::size_t done = 0; done < total; done += kWords) {
    const bool is_q = done / kWords % 2;
    const Table own = state.from(is_q * kWords), other = state.from(!is_q * kWords);
    const unsigned words = min(total - done, std::size_t{kWords});
    window_pass<Cipher>(is_q, own, own, other, words, [&](unsigned j, const Word* k) {
      uint4 groups[4];
#pragma unroll
      for (int i = 0; i < 4; ++i)
        groups[i] = make_uint4(k[4 * i], k[4 * i + 1], k[4 * i + 2], k[4 * i + 3]);
      sink.put(done + j, 1, groups);
    });
  }
}

template <class Cipher, class Table>
LADDER_INLINE void whole_stream(const Job& job, std::size_t stream, Table state) {
  window_setup<Cipher>(job, stream, state);
  window_keystream<Cipher>(job, stream, state);
}

}  // namespace hc
