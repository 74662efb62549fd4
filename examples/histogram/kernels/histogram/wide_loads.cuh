// Hands the grid's threads every byte of an array, loaded 16 at a time.
#pragma once

#include "device/launch.cuh"

template <class Count>
__device__ void for_each_byte(const std::uint8_t* values, size_t size, Count count) {
  constexpr int kLoads = 2;  // in flight for each thread
  const auto count_piece = [&](uint4 piece) {
    const unsigned words[] = {piece.x, piece.y, piece.z, piece.w};
#pragma unroll
    for (int i = 0; i < 16; ++i) count(words[i / 4] >> i % 4 * 8 & 0xff);
  };
  const uint4* const pieces = reinterpret_cast<const uint4*>(values);
  const size_t thread = ladder::global_thread_index(), stride = ladder::grid_thread_count();

  size_t next = thread;
  for (; next + (kLoads - 1) * stride < size / 16; next += kLoads * stride) {
    uint4 loaded[kLoads];
    for (int i = 0; i < kLoads; ++i) loaded[i] = __ldg(pieces + next + i * stride);
#pragma unroll
    for (int i = 0; i < kLoads; ++i) count_piece(loaded[i]);
  }
  for (; next < size / 16; next += stride) count_piece(__ldg(pieces + next));
  if (thread < size % 16) count(values[size - 1 - thread]);
}
