// The step functions of HC-128 and HC-256 (Hongjun Wu), for tables in any memory and layout.
//
// Both keep two tables, P and Q. A pass updates one table word by word, and each new word gives a
// keystream word, filtered through the other table. Passes alternate between P and Q.
#pragma once

#include "hc/job.hpp"

namespace hc {

LADDER_INLINE Word rotate_right(Word x, int bits) { return __funnelshift_l(x, x, 32 - bits); }

// What a new word j is made of. `back` counts words of the same table, across passes.
struct Neighbours {
  Word old,
      next;  // words j and j + 1 before this pass; for the last word, `next` is the new word 0
  Word back3, back10;
};

struct Hc128 {
  static constexpr unsigned kWords = 512, kKeyWords = 4;
  // Set-up ends with these passes, in which the keystream replaces the table's words.
  static constexpr unsigned kSetupPasses = 2;
  static constexpr bool kSetupFeedsBack = true;

  template <class Table>
  LADDER_INLINE static Word updated(bool is_q, Neighbours n, const Table&) {
    const auto rotate = [is_q](Word x, int bits) {
      return rotate_right(x, is_q ? 32 - bits : bits);
    };
    return (n.old + rotate(n.back10, 8)) + (rotate(n.back3, 10) ^ rotate(n.next, 23));
  }

  template <class Table>
  LADDER_INLINE static Word filter(Word back12, const Table& other) {
    return other.template at_byte<0>(back12) + other.from(256).template at_byte<2>(back12);
  }
};

struct Hc256 {
  static constexpr unsigned kWords = 1024, kKeyWords = 8;
  static constexpr unsigned kSetupPasses = 4;
  static constexpr bool kSetupFeedsBack = false;

  template <class Table>
  LADDER_INLINE static Word updated(bool, Neighbours n, const Table& other) {
    return n.old + n.back10 + (rotate_right(n.back3, 10) ^ rotate_right(n.next, 23)) +
           other[(n.back3 ^ n.next) % kWords];
  }

  template <class Table>
  LADDER_INLINE static Word filter(Word back12, const Table& other) {
    return other.template at_byte<0>(back12) + other.from(256).template at_byte<1>(back12) +
           other.from(512).template at_byte<2>(back12) +
           other.from(768).template at_byte<3>(back12);
  }
};

// Set-up expands key and IV into a sequence W of 2.5 tables' length, which ends in P and Q.
template <class Cipher>
constexpr unsigned kDiscardedWords = Cipher::kWords / 2;

// W[i] for i < 16: the key, then the IV, each repeated to eight words.
template <class Cipher>
LADDER_INLINE Word first_word(const Job& job, std::size_t stream, unsigned i) {
  const Word* words = i < 8 ? job.keys : job.ivs;
  return words[stream * Cipher::kKeyWords + i % Cipher::kKeyWords];
}

LADDER_INLINE Word expanded_word(unsigned i, Word back2, Word back7, Word back15, Word back16) {
  const Word f1 = rotate_right(back15, 7) ^ rotate_right(back15, 18) ^ back15 >> 3;
  const Word f2 = rotate_right(back2, 17) ^ rotate_right(back2, 19) ^ back2 >> 10;
  return f2 + back7 + f1 + back16 + i;
}

// The number of passes that a job's streams need.
template <class Cipher>
LADDER_INLINE std::size_t pass_count(const Job& job) {
  return ladder::divide_up(job.bytes, Cipher::kWords * sizeof(Word));
}

// Calls `use` with a value of the cipher's type.
template <class Use>
void with_cipher(bool is_hc256, Use use) {
  is_hc256 ? use(Hc256{}) : use(Hc128{});
}

}  // namespace hc
