// A block's tile of C by wmma: slices of A and B in shared memory, and 64 by 64 sums for each warp.
#pragma once

#include <cuda_fp16.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

constexpr int kTile = 128;  // rows and columns of C for each block
constexpr int kDepth = 64;  // of a slice of k
constexpr int kThreads = 128;
constexpr int kFragments = 4;        // of 16 by 16, along each side of a warp's quarter of the tile
constexpr int kStride = kDepth + 8;  // the padding puts eight rows' pieces in different banks

struct alignas(32) Slice {
  half a[kTile][kStride], b[kTile][kStride];
};

// Calls `copy(to, from, is_inside)` for each of this thread's 16-byte pieces of the slice.
template <class Copy>
__device__ void copy_slice(Slice& slice, const half* a, const half* b, int m, int n, int k,
                           int first, Copy copy) {
  constexpr int kPerRow = kDepth / 8;
  const int column = threadIdx.x % kPerRow * 8;
#pragma unroll
  for (int i = 0; i < kTile; i += kThreads / kPerRow) {
    const int row = i + threadIdx.x / kPerRow, along = first + column;
    const int a_row = blockIdx.y * kTile + row, b_row = blockIdx.x * kTile + row;
    copy(&slice.a[row][column], a + a_row * k + along, a_row < m && along < k);
    copy(&slice.b[row][column], b + b_row * k + along, b_row < n && along < k);
  }
}

class WarpSums {
 public:
  __device__ WarpSums() {
#pragma unroll
    for (int i = 0; i < kFragments * kFragments; ++i) wmma::fill_fragment(sums_[i], 0.0f);
  }

  // Eight loads of a fragment serve sixteen products.
  __device__ void add(const Slice& slice) {
#pragma unroll
    for (int along = 0; along < kDepth; along += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a[kFragments];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b[kFragments];
#pragma unroll
      for (int i = 0; i < kFragments; ++i) {
        wmma::load_matrix_sync(a[i], &slice.a[top_ + 16 * i][along], kStride);
        wmma::load_matrix_sync(b[i], &slice.b[left_ + 16 * i][along], kStride);
      }
#pragma unroll
      for (int i = 0; i < kFragments * kFragments; ++i) {
        wmma::mma_sync(sums_[i], a[i / kFragments], b[i % kFragments], sums_[i]);
      }
    }
  }

  // A fragment's layout is hidden, so it is rounded and cropped by way of `spare`, which the whole
  // block must have finished reading.
  __device__ void store(half* c, int m, int n, Slice& spare) const {
    float* const floats = reinterpret_cast<float*>(&spare) + threadIdx.x / 32 * 256;
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int i = 0; i < kFragments * kFragments; ++i) {
      wmma::store_matrix_sync(floats, sums_[i], 16, wmma::mem_row_major);
      __syncwarp();
      alignas(16) half piece[8];
      for (int j = 0; j < 8; ++j) piece[j] = floats[8 * lane + j];
      __syncwarp();
      const int row = blockIdx.y * kTile + top_ + i / kFragments * 16 + lane / 2;
      const int column = blockIdx.x * kTile + left_ + i % kFragments * 16 + lane % 2 * 8;
      if (row < m && column < n) {
        *reinterpret_cast<uint4*>(c + row * n + column) = *reinterpret_cast<uint4*>(piece);
      }
    }
  }

 private:
  const int top_ = threadIdx.x / 64 * 64, left_ = threadIdx.x / 32 % 2 * 64;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums_[kFragments * kFragments];
};

inline dim3 tiles_of(int m, int n) {
  return dim3((n + kTile - 1) / kTile, (m + kTile - 1) / kTile);
}
