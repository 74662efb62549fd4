// Arithmetic in GF(2^8) and the tables that follow from it (FIPS 197, sections 4 and 5).
#pragma once

#include "harness/cuda.hpp"

namespace aes {

using Byte = std::uint8_t;
using Word = std::uint32_t;  // a column of the state, with row 0 in the low byte

LADDER_ANYWHERE constexpr Byte times_two(Byte x) { return x << 1 ^ (x >> 7) * 0x1b; }

template <int kFactor>
LADDER_ANYWHERE constexpr Byte multiply(Byte x) {
  if constexpr (kFactor == 1) {
    return x;
  } else {
    return (kFactor % 2 ? x : 0) ^ multiply<kFactor / 2>(times_two(x));
  }
}

// What the publication looks up: the S-box both ways, and the factors of MixColumns both ways.
struct alignas(16) ByteTables {
  Byte sbox[256], inverse_sbox[256];
  Byte times2[256], times3[256], times9[256], times11[256], times13[256], times14[256];
};

constexpr ByteTables make_byte_tables() {
  ByteTables tables{};
  // 3 generates the field, so the inverse of 3^i is 3^(255 - i).
  Byte powers[256] = {1}, inverse[256] = {};
  for (int i = 1; i < 256; ++i) powers[i] = multiply<3>(powers[i - 1]);
  for (int i = 0; i < 255; ++i) inverse[powers[i]] = powers[255 - i];
  for (int x = 0; x < 256; ++x) {
    const int b = inverse[x];
    const int spread = b ^ b << 1 ^ b << 2 ^ b << 3 ^ b << 4;
    tables.sbox[x] = (spread ^ spread >> 8 ^ 0x63) & 0xff;
    tables.inverse_sbox[tables.sbox[x]] = x;
    tables.times2[x] = multiply<2>(x);
    tables.times3[x] = multiply<3>(x);
    tables.times9[x] = multiply<9>(x);
    tables.times11[x] = multiply<11>(x);
    tables.times13[x] = multiply<13>(x);
    tables.times14[x] = multiply<14>(x);
  }
  return tables;
}

inline constexpr ByteTables kByteTables = make_byte_tables();

LADDER_ANYWHERE constexpr Word column(Word row0, Word row1, Word row2, Word row3) {
  return row0 | row1 << 8 | row2 << 16 | row3 << 24;
}

LADDER_ANYWHERE constexpr Byte byte_of(Word word, int row) { return word >> 8 * row & 0xff; }

// Moves each byte down by `rows` rows.
LADDER_ANYWHERE constexpr Word rotate_rows(Word word, int rows) {
  return word << 8 * rows | word >> (32 - 8 * rows) % 32;
}

// What a byte in row 0 adds to its column in MixColumns, and in its inverse.
constexpr Word mixed(Byte x) { return column(multiply<2>(x), x, x, multiply<3>(x)); }
constexpr Word unmixed(Byte x) {
  return column(multiply<14>(x), multiply<9>(x), multiply<13>(x), multiply<11>(x));
}

}  // namespace aes
