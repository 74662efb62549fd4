// The four transformations of FIPS 197, a byte at a time.
#pragma once

#include "aes/byte_lookups.hpp"

namespace aes {

template <class Lookups>
struct ByteRounds {
  using Unit = Byte;
  Lookups lookups;

  template <bool kInverse>
  LADDER_ANYWHERE void sub_bytes(Byte* state) const {
    for (int i = 0; i < 16; ++i) state[i] = lookups.template substitute<kInverse>(state[i]);
  }

  template <bool kInverse>
  LADDER_ANYWHERE void shift_rows(Byte* state) const {
    for (int row = 1; row < 4; ++row) {
      const Byte old[] = {state[row], state[row + 4], state[row + 8], state[row + 12]};
      for (int i = 0; i < 4; ++i) state[row + 4 * i] = old[(i + (kInverse ? 4 - row : row)) % 4];
    }
  }

  template <bool kInverse>
  LADDER_ANYWHERE void mix_columns(Byte* state) const {
    for (int i = 0; i < 16; i += 4) {
      const Byte a = state[i], b = state[i + 1], c = state[i + 2], d = state[i + 3];
      state[i] = mix<kInverse>(lookups, a, b, c, d);
      state[i + 1] = mix<kInverse>(lookups, b, c, d, a);
      state[i + 2] = mix<kInverse>(lookups, c, d, a, b);
      state[i + 3] = mix<kInverse>(lookups, d, a, b, c);
    }
  }
};

}  // namespace aes
