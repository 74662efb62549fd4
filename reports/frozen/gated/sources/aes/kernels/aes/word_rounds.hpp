// The same transformations, reading and writing the state a 32-bit column at a time.
#pragma once

#include "aes/byte_lookups.hpp"

namespace aes {

template <class Lookups>
struct WordRounds {
  using Unit = Word;
  Lookups lookups;

  template <bool kInverse>
  LADDER_ANYWHERE void sub_bytes(Word* state) const {
    for (int i = 0; i < 4; ++i) {
      const Word old = state[i];
      const auto row = [&](int r) {
        return lookups.template substitute<kInverse>(byte_of(old, r));
      };
      state[i] = column(row(0), row(1), row(2), row(3));
    }
  }

  template <bool kInverse>
  LADDER_ANYWHERE void shift_rows(Word* state) const {
    constexpr int kStep = kInverse ? 3 : 1;
    const Word old[] = {state[0], state[1], state[2], state[3]};
    for (int i = 0; i < 4; ++i) {
      state[i] = (old[i] & 0xff) | (old[(i + kStep) % 4] & 0xff00) |
                 (old[(i + 2 * kStep) % 4] & 0xff0000) | (old[(i + 3 * kStep) % 4] & 0xff000000);
    }
  }

  template <bool kInverse>
  LADDER_ANYWHERE void mix_columns(Word* state) const {
    for (int i = 0; i < 4; ++i) {
      const Word old = state[i];
      const Byte a = byte_of(old, 0), b = byte_of(old, 1), c = byte_of(old, 2), d = byte_of(old, 3);
      state[i] = column(mix<kInverse>(lookups, a, b, c, d), mix<kInverse>(lookups, b, c, d, a),
                        mix<kInverse>(lookups, c, d, a, b), mix<kInverse>(lookups, d, a, b, c));
    }
  }
};

}  // namespace aes
