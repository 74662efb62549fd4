// Rounds on bit planes: logic instead of lookups, so no address depends on the key or the data.
#pragma once

#include "aes/forward_sbox.cuh"
#include "aes/inverse_sbox.cuh"
#include "aes/rotations.cuh"
#include "aes/slices.cuh"

namespace aes {

// The keys of the rounds that have a MixColumns, in the form in which `mix_columns` adds them.
struct SlicedKeys {
  Slices of_round[13];  // from round 1

  // MixColumns turns x into 2 x[r] + x[r + 2], which is the key k for x = (2 k[r] + k[r + 2]) / 5.
  explicit SlicedKeys(const RoundKeys& keys = {}) : of_round{} {
    constexpr int kOneFifth = 0x52;
    for (int round = 1; round < keys.rounds; ++round) {
      for (int i = 0; i < 16; ++i) {
        const int r = i % 4, c = i / 4;
        const Word k = keys.of_round[round].columns[c];
        const Word x = multiply<kOneFifth>(times_two(byte_of(k, r)) ^ byte_of(k, r ^ 2));
        for (int b = 0; b < 8; ++b)
          of_round[round - 1].planes[r][b] |= (x >> b & 1) * 0xff << 8 * c;
      }
    }
  }
};

template <bool kInverse>
LADDER_INLINE void substitute(Slices& state) {
#pragma unroll
  for (auto& row : state.planes) kInverse ? inverse_sbox(row) : forward_sbox(row);
}

LADDER_INLINE Word xor3(Word a, Word b, Word c) {
  return ladder::lop3<0xf0 ^ 0xcc ^ 0xaa>(a, b, c);
}

// Whether doubling in GF(2^8) sends bit 7 to this bit, besides the bit below.
LADDER_ANYWHERE constexpr bool wraps_to(int bit) { return bit > 0 && (0x1b >> bit & 1); }

// Row r becomes 2 t[r] + a[r + 1] + t[r + 2], where t[r] = a[r] + a[r + 1]. The key rides on the
// third input of t's gates, so both steps together take 76 gates.
LADDER_INLINE Slices mix_columns(const Slices& state, const Slices& key) {
  const auto& a = state.planes;
  Slices next;
  Word t[4][8];
#pragma unroll
  for (int i = 0; i < 32; ++i) {
    const int r = i / 8, b = i % 8;
    t[r][b] = xor3(a[r][b], a[(r + 1) % 4][b], key.planes[r][b]);
  }
#pragma unroll
  for (int i = 0; i < 32; ++i) {
    const int r = i / 8, b = i % 8;
    next.planes[r][b] =
        xor3(t[r][(b + 7) % 8], a[(r + 1) % 4][b], t[r ^ 2][b]) ^ (wraps_to(b) ? t[r][7] : 0);
  }
  return next;
}

// The inverse of MixColumns is this, then MixColumns: each row gains 4 (a[r] + a[r + 2]).
LADDER_INLINE void prepare_unmixing(Slices& state) {
#pragma unroll
  for (int r = 0; r < 2; ++r) {
    Word sum[8], twice[8];
#pragma unroll
    for (int b = 0; b < 8; ++b) sum[b] = state.planes[r][b] ^ state.planes[r + 2][b];
#pragma unroll
    for (int b = 0; b < 8; ++b) twice[b] = sum[(b + 7) % 8] ^ (wraps_to(b) ? sum[7] : 0);
#pragma unroll
    for (int b = 0; b < 8; ++b) {
      const Word fourfold = twice[(b + 7) % 8] ^ (wraps_to(b) ? twice[7] : 0);
      state.planes[r][b] ^= fourfold;
      state.planes[r + 2][b] ^= fourfold;
    }
  }
}

// Rounds `first` to `end` - 1. Unrolled, they would overflow the instruction cache.
template <bool kInverse, Pipe kShiftRows = Pipe::Alu>
LADDER_INLINE void sliced_rounds(Slices& state, const SlicedKeys& keys, int first, int end) {
#pragma unroll 1
  for (int round = first; round < end; ++round) {
    substitute<kInverse>(state);
#pragma unroll
    for (int i = 8; i < 32; ++i) {
      Word& plane = state.planes[i / 8][i % 8];
      plane = rotate_on<kShiftRows>(plane, kInverse ? i / 8 : 4 - i / 8);
    }
    if (kInverse) prepare_unmixing(state);
    state = mix_columns(state, keys.of_round[round - 1]);
  }
}

}  // namespace aes
