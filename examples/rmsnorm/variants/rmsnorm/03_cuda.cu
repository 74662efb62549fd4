// CUDA: a block for each row, with 16-byte loads and the row kept as bf16.
//
// A thread has 64 bytes in flight, and widens a value only to use it, so many blocks fit on an SM.
// Device memory should be the only busy unit.
#include "rmsnorm/problem.hpp"

constexpr int kPerThread = 32, kMostThreads = 1024;

template <int kWidth>
struct alignas(2 * kWidth) Pack {
  __nv_bfloat16 values[kWidth];
};

__device__ float warp_sum(float value) {
  for (int lanes = 16; lanes > 0; lanes /= 2) value += __shfl_xor_sync(~0u, value, lanes);
  return value;
}

__device__ float block_sum(float value) {
  __shared__ float of_warps[kMostThreads / 32];
  const unsigned lane = threadIdx.x % 32;
  value = warp_sum(value);
  if (lane == 0) of_warps[threadIdx.x / 32] = value;
  __syncthreads();
  return warp_sum(lane < blockDim.x / 32 ? of_warps[lane] : 0.0f);
}

template <int kWidth>
__global__ void __launch_bounds__(kMostThreads)
    rmsnorm(const Pack<kWidth>* x, const Pack<kWidth>* weight, Pack<kWidth>* y, unsigned packs,
            float epsilon) {
  const std::size_t start = std::size_t{blockIdx.x} * packs;
  Pack<kWidth> row[kPerThread / kWidth] = {};
#pragma unroll
  for (unsigned i = 0; i < kPerThread / kWidth; ++i) {
    if (const unsigned at = i * blockDim.x + threadIdx.x; at < packs) row[i] = x[start + at];
  }
  float squares = 0;
#pragma unroll
  for (const Pack<kWidth>& pack : row) {
    for (const float value : pack.values) squares += value * value;
  }
  const float scale = rsqrtf(block_sum(squares) / (packs * kWidth) + epsilon);
#pragma unroll
  for (unsigned i = 0; i < kPerThread / kWidth; ++i) {
    if (const unsigned at = i * blockDim.x + threadIdx.x; at < packs) {
      Pack<kWidth> pack = weight[at];
      for (int j = 0; j < kWidth; ++j) {
        pack.values[j] = float(row[i].values[j]) * scale * float(pack.values[j]);
      }
      y[start + at] = pack;
    }
  }
}

struct Step : ladder::Variant<Rmsnorm> {
  std::string skip() const override {
    return columns > kPerThread * kMostThreads ? "a row this long does not fit in registers" : "";
  }

  // Other rows do not start on 16 bytes.
  void run(cudaStream_t stream) override {
    columns % 8 == 0 ? launch<8>(stream) : launch<1>(stream);
  }

  template <int kWidth>
  void launch(cudaStream_t stream) {
    using P = Pack<kWidth>;
    const unsigned threads = 32 * ladder::divide_up(columns, 32 * kPerThread);
    rmsnorm<<<rows, threads, 0, stream>>>(
        reinterpret_cast<const P*>(x.data()), reinterpret_cast<const P*>(weight.data()),
        reinterpret_cast<P*>(y.data()), columns / kWidth, epsilon);
  }
};
LADDER_VARIANT(Step)
