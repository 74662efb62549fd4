// Double-buffered: 16-byte loads, issued long before their values are needed.
//
// While a block multiplies one slice of A and B, the next is on its way from global memory, and
// goes to a second buffer, so one barrier a slice is enough. A is transposed in shared memory, so a
// thread reads both operands 16 bytes at a time, one step ahead. A thread's tile is 8 rows by the
// build parameter `columns`, 8 or 16, and most instructions of the loop are multiply-adds.
#include "sgemm/problem.hpp"

constexpr int kTile = 128, kDepth = LADDER_DEPTH;    // a block's part of C, and a slice of k
constexpr int kRows = 8, kColumns = LADDER_COLUMNS;  // a thread's part of C
constexpr int kThreads = kTile * kTile / (kRows * kColumns);
constexpr int kLoads = kTile * kDepth / 4 / kThreads;  // float4s of each matrix, a thread and slice

struct alignas(16) Slice {
  float a[kDepth][kTile + 4];  // the padding keeps the transposing stores free of bank conflicts
  float b[kDepth][kTile];
};

struct Operands {
  alignas(16) float a[kRows], b[kColumns];
};

// Four neighbours, of which those from `begin` to `end` exist. Aligned rows have all or none.
template <bool kAligned>
__device__ float4 load_four(const float* p, int begin, int end) {
  if (kAligned) return begin <= 0 ? *reinterpret_cast<const float4*>(p) : float4{};
  const auto at = [&](int i) { return begin <= i && i < end ? p[i] : 0; };
  return {at(0), at(1), at(2), at(3)};
}

// Carries a thread's share of each slice from global memory, through registers, to shared memory.
// Past an edge of C it reads the edge again: those sums are never stored.
template <bool kAligned>
struct Courier {
  // Two lanes take 32 bytes of a row of A, and a warp takes a row of B.
  static constexpr int kPasses = 2 * kTile / kThreads, kWarps = kThreads / 32;
  const int a_row = threadIdx.x / 2, a_column = threadIdx.x % 2 * 4;
  const int b_row = threadIdx.x / 32, b_column = threadIdx.x % 32 * 4;
  const float *a_next[kPasses], *b_next;
  int n, columns_left;
  float4 a_held[kLoads], b_held[kLoads];

  __device__ Courier(const float* a, const float* b, int m, int n, int k, int first) : n(n) {
    for (int i = 0; i < kPasses; ++i) {
      const int row = blockIdx.y * kTile + a_row + i * (kThreads / 2);
      a_next[i] = a + (min(row, m - 1) * k + first + a_column);
    }
    const int column = min(int(blockIdx.x * kTile + b_column), n - (kAligned ? 4 : 1));
    b_next = b + ((first + b_row) * n + column);
    columns_left = n - column;
  }

  // The slice's first `absent` values of k read as zero.
  __device__ void fetch(int absent) {
    for (int i = 0; i < kLoads; ++i) {
      const int d = i / kPasses * 8;
      a_held[i] =
          load_four<kAligned>(a_next[i % kPasses] + d, absent ? absent - a_column - d : 0, 4);
      const bool exists = !absent || b_row + i * kWarps >= absent;
      b_held[i] = load_four<kAligned>(b_next + i * kWarps * n, exists ? 0 : 4, columns_left);
    }
    for (const float*& next : a_next) next += kDepth;
    b_next += kDepth * n;
  }

  __device__ void deliver(Slice& slice) const {
    for (int i = 0; i < kLoads; ++i) {
      const int d = a_column + i / kPasses * 8, row = a_row + i % kPasses * (kThreads / 2);
      slice.a[d][row] = a_held[i].x;
      slice.a[d + 1][row] = a_held[i].y;
      slice.a[d + 2][row] = a_held[i].z;
      slice.a[d + 3][row] = a_held[i].w;
      *reinterpret_cast<float4*>(&slice.b[b_row + i * kWarps][b_column]) = b_held[i];
    }
  }
};

// A warp is 4 by 8 lanes, each with squares of 4 by 4 elements, 16 rows and 32 columns apart.
__device__ Operands read_operands(const Slice& slice, int d, int y, int x) {
  Operands read;
  for (int i = 0; i < kRows; i += 4) {
    *reinterpret_cast<float4*>(&read.a[i]) =
        *reinterpret_cast<const float4*>(&slice.a[d][y + 4 * i]);
  }
  for (int j = 0; j < kColumns; j += 4) {
    *reinterpret_cast<float4*>(&read.b[j]) =
        *reinterpret_cast<const float4*>(&slice.b[d][x + 8 * j]);
  }
  return read;
}

__device__ void accumulate(float (&sums)[kRows][kColumns], const Operands& operands) {
  for (int i = 0; i < kRows; ++i) {
    for (int j = 0; j < kColumns; ++j) sums[i][j] += operands.a[i] * operands.b[j];
  }
}

template <bool kAligned>
__global__ void __launch_bounds__(kThreads, 2)
    multiply(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int m,
             int n, int k) {
  __shared__ Slice slices[2];
  // Lanes that read the same 16 bytes are next to each other or two apart, so shared memory serves
  // them together.
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int y = warp % 4 * 32 + (lane / 16 * 2 + lane % 2) * 4;
  const int x = warp / 4 * 8 * kColumns + lane / 2 % 8 * 4;

  // The short slice comes first, so that the loop checks no bounds.
  const int absent = (kDepth - k % kDepth) % kDepth;
  Courier<kAligned> courier(a, b, m, n, k, -absent);
  courier.fetch(absent);
  courier.deliver(slices[0]);
  if (k > kDepth) courier.fetch(0);
  __syncthreads();

  float sums[kRows][kColumns] = {};
  int current = 0;
  Operands operands = read_operands(slices[current], 0, y, x);
  for (int left = k - kDepth; left > 0; left -= kDepth) {
#pragma unroll
    for (int d = 1; d <= kDepth; ++d) {
      if (d == kDepth) {
        current ^= 1;
        courier.deliver(slices[current]);
        // At the top of the loop, the compiler would move these loads down towards their use.
        if (left > kDepth) courier.fetch(0);
        __syncthreads();
      }
      const Operands next = read_operands(slices[current], d % kDepth, y, x);
      accumulate(sums, operands);
      operands = next;
    }
  }
#pragma unroll
  for (int d = 1; d <= kDepth; ++d) {
    accumulate(sums, operands);
    if (d < kDepth) operands = read_operands(slices[current], d, y, x);
  }

#pragma unroll
  for (int i = 0; i < kRows; ++i) {
#pragma unroll
    for (int j = 0; j < kColumns; j += 4) {
      const int row = blockIdx.y * kTile + y + i / 4 * 16 + i % 4;
      const int column = blockIdx.x * kTile + x + 8 * j;
      if (row >= m || column >= n) continue;
      const float* four = &sums[i][j];
      float* out = c + (row * n + column);
      if (kAligned) {
        // Adding zero lets the sums live in any registers. Stored directly, they would need aligned
        // fours, which share their register banks with the operands from B.
        *reinterpret_cast<float4*>(out) = {four[0] + 0.f, four[1] + 0.f, four[2] + 0.f,
                                           four[3] + 0.f};
      } else {
        for (int e = 0; e < 4; ++e) {
          if (column + e < n) out[e] = four[e];
        }
      }
    }
  }
}

struct Step : ladder::Variant<Sgemm> {
  void run(cudaStream_t stream) override {
    const dim3 grid((n + kTile - 1) / kTile, (m + kTile - 1) / kTile);
    const auto kernel = n % 4 == 0 && k % 4 == 0 ? multiply<true> : multiply<false>;
    kernel<<<grid, kThreads, 0, stream>>>(a.data(), b.data(), c.data(), m, n, k);
  }
};

LADDER_VARIANT(Step)
