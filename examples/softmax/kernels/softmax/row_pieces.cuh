// Cuts a row into aligned pieces of 16 bytes, and the few elements before and after them.
#pragma once

#include <cuda_bf16.h>

constexpr int kPerPiece = 8;

using Piece = uint4;  // a struct of pairs would be copied in four accesses

__device__ inline Piece load(const __nv_bfloat16* from) {
  return *reinterpret_cast<const Piece*>(from);
}

// A bf16 is the upper half of a float.
__device__ inline void unpack(Piece piece, float (&values)[kPerPiece]) {
  const unsigned pairs[] = {piece.x, piece.y, piece.z, piece.w};
  for (int i = 0; i < kPerPiece / 2; ++i) {
    values[2 * i] = __uint_as_float(pairs[i] << 16);
    values[2 * i + 1] = __uint_as_float(pairs[i] & 0xffff0000);
  }
}

__device__ inline void store(const float (&values)[kPerPiece], float scale, __nv_bfloat16* to) {
  unsigned pairs[kPerPiece / 2];
  for (int i = 0; i < kPerPiece / 2; ++i) {
    const auto pair = __floats2bfloat162_rn(values[2 * i] * scale, values[2 * i + 1] * scale);
    pairs[i] = reinterpret_cast<const unsigned&>(pair);
  }
  *reinterpret_cast<Piece*>(to) = {pairs[0], pairs[1], pairs[2], pairs[3]};
}

// The block's row. Its indices are into the whole matrix.
struct Row {
  size_t first_piece;
  int pieces;
  bool has_edge;  // the first 14 threads or fewer each take an element that is in no piece
  size_t edge;

  __device__ explicit Row(int columns) {
    const size_t start = size_t{blockIdx.x} * columns;
    const int head = min(columns, static_cast<int>(-start % kPerPiece)), thread = threadIdx.x;
    first_piece = start + head;
    pieces = (columns - head) / kPerPiece;
    has_edge = thread < columns - pieces * kPerPiece;
    edge = start + (thread < head ? thread : thread + pieces * kPerPiece);
  }

  __device__ size_t piece(int number) const { return first_piece + number * kPerPiece; }
};
