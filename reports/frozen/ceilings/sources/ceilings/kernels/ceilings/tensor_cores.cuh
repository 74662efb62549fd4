// The tensor cores: every SM multiplies the same two small matrices for `size` rounds, by wgmma on
// Hopper and by mma.sync elsewhere. The data is random, since zeros draw less power and run faster.
//
// A round sums 16 instructions and adds that to a total in ordinary arithmetic. One long sum in the
// tensor cores would lose too many bits, in FP8, to be checked.
#pragma once

#include <vector>

#include "ceilings/probe.hpp"
#include "ceilings/tensor_instructions.cuh"
#include "device/launch.cuh"

namespace ceilings {

constexpr unsigned kTensorThreads = 384;  // three warps for each tensor core, so one is never idle
constexpr unsigned kStepsPerRound = 16;

// D = A B', where A has `rows` rows, B has `columns` rows, and both are `words` wide.
struct TensorTile {
  unsigned threads, rows, columns, words;
};
constexpr TensorTile kWarpTile = {32, 32, 16, 8}, kWarpgroupTile = {128, 64, 128, 32};

// Writes a warp's 16 by 8 sums.
template <class Sum>
LADDER_INLINE void store_fragment(const Sum* sums, Sum* corner, unsigned columns) {
  const unsigned row = threadIdx.x % 32 / 4, column = threadIdx.x % 4 * 2;
  for (unsigned i = 0; i < 4; ++i) corner[(row + i / 2 * 8) * columns + column + i % 2] = sums[i];
}

// `zero` comes from the host, so that the compiler cannot tell that all rounds are alike.
template <Precision kPrecision, class Word = OperandWord<kPrecision>,
          class Sum = Accumulator<kPrecision>>
__global__ void __launch_bounds__(kTensorThreads)
    multiply_by_warps(const Word* a, const Word* b, Sum* d, unsigned rounds, Sum zero) {
  constexpr unsigned kWords = kWarpTile.words, kColumns = kWarpTile.columns;
  const unsigned own = threadIdx.x % 32 / 4 * kWords + threadIdx.x % 4;
  Word a_words[2][4], b_words[2][2];
  for (unsigned tile = 0; tile < 2; ++tile) {
    for (unsigned i = 0; i < 4; ++i) {
      a_words[tile][i] = a[own + (tile * 16 + i % 2 * 8) * kWords + i / 2 * 4];
    }
    for (unsigned i = 0; i < 2; ++i) b_words[tile][i] = b[own + tile * 8 * kWords + i * 4];
  }

  Sum sums[4][4], totals[4][4] = {};
  for (unsigned round = 0; round < rounds; ++round) {
    for (unsigned i = 0; i < 16; ++i) sums[i / 4][i % 4] = totals[i / 4][i % 4] * zero;
#pragma unroll
    for (unsigned i = 0; i < 4 * kStepsPerRound; ++i) {
      warp_mma<kPrecision>(sums[i % 4], a_words[i % 4 / 2], b_words[i % 2]);
    }
    for (unsigned i = 0; i < 16; ++i) totals[i / 4][i % 4] += sums[i / 4][i % 4];
  }

  d += ladder::global_thread_index() / 32 * kWarpTile.rows * kColumns;
  for (unsigned i = 0; i < 4; ++i) {
    store_fragment(totals[i], d + i / 2 * 16 * kColumns + i % 2 * 8, kColumns);
  }
}

template <Precision kPrecision, class Sum = Accumulator<kPrecision>>
__global__ void __launch_bounds__(kTensorThreads)
    multiply_by_warpgroups([[maybe_unused]] const uint4* a, [[maybe_unused]] const uint4* b,
                           [[maybe_unused]] Sum* d, [[maybe_unused]] unsigned rounds) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  constexpr unsigned kRows = kWarpgroupTile.rows, kColumns = kWarpgroupTile.columns;
  // Rows of 128 bytes, whose 16-byte pieces are swizzled by the row's number.
  __shared__ __align__(1024) uint4 rows[kRows + kColumns][8];
  for (unsigned i = threadIdx.x; i < 8 * (kRows + kColumns); i += kTensorThreads) {
    rows[i / 8][(i ^ i / 8) % 8] = i < 8 * kRows ? a[i] : b[i - 8 * kRows];
  }
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();

  // The address and the stride between groups of 8 rows, both in 16 bytes, and that swizzle.
  const std::uint64_t descriptor =
      __cvta_generic_to_shared(rows) / 16 | 1ull << 16 | 64ull << 32 | 1ull << 62;
  Sum sums[64] = {}, totals[64] = {};
  for (unsigned round = 0; round < rounds; ++round) {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (unsigned step = 0; step < kStepsPerRound; ++step) {
      const std::uint64_t slice = descriptor + step % 4 * 2;
      warpgroup_mma<kPrecision>(sums, slice, slice + 8 * kRows, step > 0);
    }
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
#pragma unroll
    for (unsigned i = 0; i < 64; ++i) {
      pin(sums[i]);
      totals[i] += sums[i];
    }
  }

  d += ladder::global_thread_index() / 32 * 16 * kColumns;
#pragma unroll
  for (unsigned i = 0; i < 16; ++i) store_fragment(totals + 4 * i, d + 8 * i, kColumns);
#endif
}

// What the running code was compiled for, which only the device's side of the compiler knows.
struct DeviceBuild {
  int arch;
  bool has_wgmma;
};
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
__device__ DeviceBuild device_build = {LADDER_ARCH, true};
#else
__device__ DeviceBuild device_build = {LADDER_ARCH, false};
#endif

template <Precision kPrecision>
class TensorProbe : public Probe {
 public:
  void reference() override {
    const std::vector<double> left = numbers(a_), right = numbers(b_);
    Sum* const expected = d_.host();
    for (unsigned i = 0; i < tile_.rows * tile_.columns; ++i) {
      double sum = 0;
      for (unsigned k = 0; k < depth_; ++k) {
        sum += left[i / tile_.columns * depth_ + k] * right[i % tile_.columns * depth_ + k];
      }
      using Wide = std::conditional_t<kIsInteger, std::int64_t, double>;
      expected[i] = static_cast<Sum>(static_cast<Wide>(sum * products_));
    }
    for (std::size_t i = tile_.rows * tile_.columns; i < d_.size(); ++i) {
      expected[i] = expected[i - tile_.rows * tile_.columns];
    }
  }

  ladder::Work work() const override {
    return {2.0 * d_.size() * depth_ * products_, kIsInteger ? "op" : "FLOP"};
  }

  void run(cudaStream_t stream) override {
    const ladder::Grid grid{ladder::multiprocessor_count(), kTensorThreads};
    const unsigned rounds = size;
    if constexpr (kPrecision != Precision::Fp64) {
      if (by_warpgroups_) {
        return ladder::launch(multiply_by_warpgroups<kPrecision>, grid, stream, as<uint4>(a_),
                              as<uint4>(b_), d_.data(), rounds);
      }
    }
    ladder::launch(multiply_by_warps<kPrecision>, grid, stream, as<Word>(a_), as<Word>(b_),
                   d_.data(), rounds, Sum{0});
  }

 private:
  using Word = OperandWord<kPrecision>;
  using Sum = Accumulator<kPrecision>;
  static constexpr bool kIsInteger = kPrecision == Precision::Int8;

  static ladder::ElementType element() {
    const char* const names[] = {"float64",  "float32",       "float16",
                                 "bfloat16", "float8_e4m3fn", "int8"};
    return ladder::element_type(names[static_cast<int>(kPrecision)]);
  }

  static bool uses_warpgroups() {
    DeviceBuild build;
    LADDER_CHECK(cudaMemcpyFromSymbol(&build, device_build, sizeof build));
    if (build.has_wgmma && kPrecision != Precision::Fp64) return true;
    if (has_warp_mma(build.arch, kPrecision)) return false;
    throw ladder::InvalidCase("neither wgmma nor mma.sync has that precision on this GPU");
  }

  template <class T>
  static const T* as(const ladder::Buffer& buffer) {
    return reinterpret_cast<const T*>(buffer.data);
  }

  static std::vector<double> numbers(const ladder::Buffer& buffer) {
    std::vector<double> all(buffer.count());
    if (kIsInteger) {
      for (std::size_t i = 0; i < all.size(); ++i) all[i] = std::int8_t(buffer.host[i]);
    } else {
      ladder::widen(buffer.host, buffer.element, all.size(), all.data());
    }
    return all;
  }

  // An element of one product is about 1 to 4. TF32 drops bits of the inputs, and FP8 of the sums.
  ladder::Tolerance tolerance() const {
    return {kIsInteger ? 0 : products_ * (kPrecision == Precision::Fp8 ? 0.25 : 0.03), 0};
  }

  const bool by_warpgroups_ = uses_warpgroups();
  const TensorTile tile_ = by_warpgroups_ ? kWarpgroupTile : kWarpTile;
  const unsigned depth_ = tile_.words * sizeof(Word) / element().bytes;
  const std::size_t products_ = size * kStepsPerRound * 8 / tile_.words;
  const ladder::Buffer& a_ =
      declare_buffer("a", ladder::BufferRole::Input, element(), {tile_.rows, depth_});
  const ladder::Buffer& b_ =
      declare_buffer("b", ladder::BufferRole::Input, element(), {tile_.columns, depth_});
  const ladder::Output<Sum> d_ = output<Sum>(
      "d",
      {ladder::multiprocessor_count() * kTensorThreads / tile_.threads, tile_.rows, tile_.columns},
      ladder::Memory::Device, tolerance());
};

}  // namespace ceilings
