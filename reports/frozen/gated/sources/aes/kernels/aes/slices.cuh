// Eight blocks as 32 bit planes, and the way there and back.
#pragma once

#include "aes/job.hpp"
#include "device/ptx.cuh"

namespace aes {

constexpr int kSlicedBlocks = 8;

// Plane [r][b] has a byte for each column, whose bit j is bit b of block j's byte in row r. So a
// row goes through the S-box at once, and MixColumns moves no bit within a word.
struct alignas(16) Slices {
  Word planes[4][8];
};

// Words by column become words by row, or back. On the way, row r moves left by kShift * r.
template <int kShift = 0>
LADDER_INLINE Block transposed(const Block& block) {
  const Word* w = block.columns;
  const auto pairs = [w](int r, int c) {
    const auto at = [](int row, int column) { return (column + kShift * row) % 4 + row % 2 * 4; };
    return __byte_perm(w[r], w[r + 1],
                       at(r, c) | at(r + 1, c) << 4 | at(r, c + 1) << 8 | at(r + 1, c + 1) << 12);
  };
  const Word top[] = {pairs(0, 0), pairs(0, 2)}, bottom[] = {pairs(2, 0), pairs(2, 2)};
  return {{__byte_perm(top[0], bottom[0], 0x5410), __byte_perm(top[0], bottom[0], 0x7632),
           __byte_perm(top[1], bottom[1], 0x5410), __byte_perm(top[1], bottom[1], 0x7632)}};
}

// In each byte position, bit b of word j trades places with bit j of word b.
LADDER_INLINE void transpose_bits(Word (&words)[8]) {
  constexpr unsigned kFirstWhereSet = (0xf0 & 0xaa) | (0xcc & 0x55);
#pragma unroll
  for (int distance = 1; distance < 8; distance *= 2) {
    const Word low = 0xffffffff / ((1 << distance) + 1);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      if (i & distance) continue;
      const Word a = words[i], b = words[i + distance];
      words[i] = ladder::lop3<kFirstWhereSet>(a, b << distance, low);
      words[i + distance] = ladder::lop3<kFirstWhereSet>(a >> distance, b, low);
    }
  }
}

LADDER_INLINE Slices sliced(const Block (&blocks)[kSlicedBlocks]) {
  Slices state;
#pragma unroll
  for (int j = 0; j < kSlicedBlocks; ++j) {
    const Block rows = transposed(blocks[j]);
#pragma unroll
    for (int r = 0; r < 4; ++r) state.planes[r][j] = rows.columns[r];
  }
#pragma unroll
  for (auto& row : state.planes) transpose_bits(row);
  return state;
}

// kShift is as in `transposed`, so the last ShiftRows costs nothing.
template <int kShift>
LADDER_INLINE void unslice(Slices state, Block (&blocks)[kSlicedBlocks]) {
#pragma unroll
  for (auto& row : state.planes) transpose_bits(row);
  const auto& p = state.planes;
#pragma unroll
  for (int j = 0; j < kSlicedBlocks; ++j) {
    blocks[j] = transposed<kShift>({{p[0][j], p[1][j], p[2][j], p[3][j]}});
  }
}

// XORs the same block, given by rows, into all eight.
LADDER_INLINE Slices with_each(Slices state, const Block& rows) {
#pragma unroll
  for (int i = 0; i < 32; ++i) {
    state.planes[i / 8][i % 8] ^= ladder::byte_signs(rows.columns[i / 8] << (7 - i % 8));
  }
  return state;
}

}  // namespace aes
