// The warp that updates 32 streams, a lane for each.
//
// It issues in order, so every instruction delays the next lookup, and with it the whole block. A
// word of HC-256 takes seven and a half, and one of HC-128 four and a half.
#pragma once

#include <type_traits>

#include "hc/banks/layout.cuh"

namespace hc::banks {

template <class Cipher>
class Updater {
  using Rows = Layout<Cipher>;
  static constexpr unsigned kWords = Cipher::kWords;
  static constexpr bool kIsHc256 = std::is_same_v<Cipher, Hc256>;
  // Words. The loop's end breaks HC-256's rhythm of three lookups, so it comes less often.
  static constexpr unsigned kUnrolled = kIsHc256 ? 64 : 32;
  static_assert(Rows::kMeetingRow % kUnrolled == 0 && kChunkRows % kUnrolled == 0);
  // (a ^ b) & c. Left to itself, nvcc scales the index between the two, which costs two more.
  static constexpr unsigned kXorAnd = (0xf0 ^ 0xcc) & 0xaa;

 public:
  LADDER_INLINE void run(const Job& job, std::size_t stream) {
    expand(job, stream);
    for (Passes<Cipher> pass(job);; pass.advance()) {
      // With a constant direction, HC-128's rotations become part of its additions.
      if constexpr (kIsHc256) {
        update<false>(pass.is_q(), pass.rows());
      } else if (pass.is_setup()) {
        pass.is_q() ? update<true>(true, kWords) : update<true>(false, kWords);
      } else {
        pass.is_q() ? update<false>(true, pass.rows()) : update<false>(false, pass.rows());
      }
      if (pass.is_last()) return;
      load_window(!pass.is_q());
      let_writers_park();
    }
  }

 private:
  // A word whose lookup is under way. It begins three words early, as soon as it can.
  struct Begun {
    Word sum, looked_up;
  };

  // Leaves the tables ready for a pass on P.
  LADDER_INLINE void expand(const Job& job, std::size_t stream) {
    Word w[16];
#pragma unroll
    for (int i = 0; i < 16; ++i) w[i] = first_word<Cipher>(job, stream, i);
#pragma unroll 1
    for (unsigned j = 16; j < kDiscardedWords<Cipher>; j += 16) expand_sixteen(j, w);
#pragma unroll 1
    for (unsigned table = 0; table < 2; ++table) {
#pragma unroll 2
      for (unsigned row = 0; row < kWords; row += 16) {
        expand_sixteen(kDiscardedWords<Cipher> + table * kWords + row, w);
#pragma unroll
        for (int i = 0; i < 16; i += 4)
          store_rows(Rows::whole(table) + (row + i) * kRowBytes + 16 * lane(), w + i);
      }
      if (table == 1) return;
      load_window(false);
      let_writers_park();
    }
  }

  // The ALU pipe binds this. A factor that nvcc cannot see to be 1 sends additions to the FMA pipe.
  LADDER_INLINE static void expand_sixteen(unsigned j, Word (&w)[16]) {
    const Word one = gridDim.y;
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      const Word mixed = expanded_word(0, w[(i + 14) % 16], 0, w[(i + 1) % 16], 0);
      w[i] = mad(mixed, one, mad(w[(i + 9) % 16], one, mad(w[i], one, j + i)));
    }
  }

  // In PTX, or nvcc would take the common factor out.
  LADDER_INLINE static Word mad(Word a, Word b, Word c) {
#ifdef LADDER_EMULATION
    return a * b + c;
#else
    asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
    return c;
#endif
  }

  template <bool kFeedBack>
  LADDER_INLINE void update(bool is_q, unsigned rows) {
    const Column other{Rows::whole(!is_q) + 4 * lane()};
    const unsigned ring = Rows::ring(is_q) + 16 * lane();
    unsigned here = ring + Rows::in_ring(is_q, 0) * kRowBytes;
    Word old[16] = {};  // the next sixteen words of the pass before
    Begun begun[4];
    const auto back = [&](unsigned i, unsigned distance) {
      return window_[(i + 16 - distance) % 16];
    };
    const auto begin = [&](unsigned i) {
      const Word next = old[(i + 1) % 16];
      Begun& word = begun[i % 4];
      word.sum = old[i % 16] + rotate(is_q, back(i, 3) ^ rotate(is_q, next, 13), 10);
      if (kIsHc256) word.looked_up = other[ladder::lop3<kXorAnd>(back(i, 3), next, kWords - 1)];
      if (kFeedBack) word.looked_up = Cipher::filter(back(i, 12), other);
    };
    const auto finished = [&](unsigned i) {
      const Begun word = begun[i % 4];
      if (kIsHc256) return word.sum + back(i, 10) + word.looked_up;
      return (word.sum + rotate(is_q, back(i, 10), 8)) ^ (kFeedBack ? word.looked_up : 0);
    };

    __syncwarp();
#pragma unroll
    for (unsigned i = 0; i < 16; i += 4) load_rows(here + i * kRowBytes, old + i);
    begin(0), begin(1), begin(2);
    const Word new_first = finished(0);  // parked by the time that the last word needs it
    const unsigned meeting_row = Rows::reaches_parked(rows) ? Rows::kMeetingRow : rows;
#pragma unroll 1
    for (unsigned row = 0; row < rows; row += kUnrolled) {
      if (row == meeting_row) Barriers::all().arrive_and_wait();
      unsigned then = here + kUnrolled * kRowBytes;
      if (then == ring + Rows::kRingRows * kRowBytes) then = ring;
#pragma unroll
      for (unsigned i = 0, first = 0; i < kUnrolled; ++i) {
        window_[i % 16] = finished(i);
        if (i + 4 == kUnrolled && row + kUnrolled == kWords) old[0] = new_first;
        begin(i + 3);
        // HC-256's lookups go in threes. Rows move only while a three is under way, so that no
        // lookup queues behind them.
        if (i < first + 3 || (kIsHc256 && (kUnrolled - 1 - i) % 3 != 0)) continue;
        const unsigned ahead = first + 16;
        store_rows(here + first * kRowBytes, window_ + first % 16);
        load_rows((ahead < kUnrolled ? here : then) + ahead % kUnrolled * kRowBytes,
                  old + first % 16);
        first += 4;
        if (kIsHc256) __syncwarp();  // or ptxas puts them off until just before the next three
      }
      here = then;
      if ((row + kUnrolled) % kChunkRows == 0) Barriers::chunk_done(row).arrive();
    }
  }

  // HC-128 rotates Q's words to the left.
  LADDER_INLINE static Word rotate(bool is_q, Word x, int bits) {
    return rotate_right(x, !kIsHc256 && is_q ? 32 - bits : bits);
  }

  LADDER_INLINE void load_window(bool is_q) {
    __syncwarp();
#pragma unroll
    for (unsigned i = 0; i < 16; i += 4)
      load_rows(Rows::whole(is_q) + (kWords - 16 + i) * kRowBytes + 16 * lane(), window_ + i);
  }

  LADDER_INLINE static void let_writers_park() {
    Barriers::all().arrive_and_wait();
    Barriers::exchanged();
  }

  LADDER_INLINE static unsigned lane() { return threadIdx.x; }

  Word window_[16];  // the last sixteen words of the table that is being updated
};

}  // namespace hc::banks
