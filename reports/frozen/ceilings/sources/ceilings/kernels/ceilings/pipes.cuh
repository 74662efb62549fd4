// The SM's pipes: each thread repeats one kind of instruction `size` times on each of 8 registers.
#pragma once

#include <cmath>

#include "ceilings/probe.hpp"
#include "device/launch.cuh"

namespace ceilings {

constexpr unsigned kPipeThreads = 1024;
constexpr unsigned kChains = 8;     // independent registers, to cover the latency
constexpr unsigned kUnrolled = 64;  // keeps the loop's own instructions near 1%

// Each entry holds the offset of another in the same bank, so a lookup needs no arithmetic.
struct Lookups {
  using Value = unsigned;
  static constexpr const char* kUnit = "lookup";
  static constexpr unsigned kWorkEach = 1, kTableWords = 256 * 32;

  LADDER_ANYWHERE static unsigned entry(unsigned i) {
    return ((i / 32 * 77 + 1) % 256 * 32 + i % 32) * 4;
  }
  LADDER_ANYWHERE static Value start(unsigned seed, unsigned thread) {
    return (seed % 256 * 32 + thread % 32) * 4;
  }
  LADDER_ANYWHERE static Value next(const Value* x, unsigned i, const unsigned* table) {
    return *reinterpret_cast<const unsigned*>(reinterpret_cast<const char*>(table) + x[i]);
  }
};

// One LOP3. Its three inputs differ from step to step, so no two steps can be merged.
struct Logic {
  using Value = unsigned;
  static constexpr const char* kUnit = "op";
  static constexpr unsigned kWorkEach = 1, kTableWords = 0;

  LADDER_ANYWHERE static Value start(unsigned seed, unsigned) { return seed; }
  LADDER_ANYWHERE static Value next(const Value* x, unsigned i, const unsigned*) {
    return x[i] ^ (x[(i + 1) % kChains] & ~x[(i + 3) % kChains]);
  }
};

// An IMAD and a LOP3, which go to different pipes, so that instruction issue is the limit. With
// three register operands each, the register file's ports would be.
struct Issue : Logic {
  static constexpr unsigned kWorkEach = 2;

  LADDER_ANYWHERE static Value next(const Value* x, unsigned i, const unsigned*) {
    return (x[i] * 0x9e3779b9) ^ 0x7f4a7c15;
  }
};

// In these two, each instruction needs the result of the one before, so latency is the limit.
struct LogicChain : Logic {
  static constexpr unsigned kWorkEach = 2;

  LADDER_ANYWHERE static Value next(const Value* x, unsigned i, const unsigned*) {
    const Value previous = x[(i + kChains - 1) % kChains];
    return (previous << 7 | previous >> 25) ^ (x[i] | x[(i + 1) % kChains]);
  }
};

struct LookupChain : Lookups {
  LADDER_ANYWHERE static Value next(const Value* x, unsigned i, const unsigned* table) {
    return Lookups::next(x, (i + kChains - 1) % kChains, table);
  }
};

template <class Real>
struct Fma {
  using Value = Real;
  static constexpr const char* kUnit = "FLOP";
  static constexpr unsigned kWorkEach = 2, kTableWords = 0;

  // x^2 - 1.9 stays bounded and never settles, so the result depends on every step.
  LADDER_ANYWHERE static Value start(unsigned seed, unsigned) { return (seed >> 8) * 0x1p-24f; }
  LADDER_ANYWHERE static Value next(const Value* x, unsigned i, const unsigned*) {
    return std::fma(x[i], x[i], Real(-1.9));
  }
};

template <class Pipe>
LADDER_ANYWHERE void repeat(const unsigned* seeds, unsigned thread, unsigned steps,
                            const unsigned* table, typename Pipe::Value* out) {
  typename Pipe::Value x[kChains];
  for (unsigned i = 0; i < kChains; ++i) x[i] = Pipe::start(seeds[thread * kChains + i], thread);
  for (unsigned step = 0; step < steps; step += kUnrolled) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (unsigned i = 0; i < kUnrolled * kChains; ++i) {
      x[i % kChains] = Pipe::next(x, i % kChains, table);
    }
  }
  for (unsigned i = 0; i < kChains; ++i) out[thread * kChains + i] = x[i];
}

template <class Pipe>
LADDER_ANYWHERE void fill_table(unsigned* table, unsigned first, unsigned stride) {
  if constexpr (Pipe::kTableWords > 0) {
    for (unsigned i = first; i < Pipe::kTableWords; i += stride) table[i] = Pipe::entry(i);
  }
}

template <class Pipe>
__global__ void __launch_bounds__(kPipeThreads)
    saturate(const unsigned* seeds, unsigned steps, typename Pipe::Value* out) {
  unsigned* table = ladder::dynamic_shared<unsigned>();
  fill_table<Pipe>(table, threadIdx.x, blockDim.x);
  __syncthreads();
  repeat<Pipe>(seeds, threadIdx.x, steps, table, out + blockIdx.x * blockDim.x * kChains);
}

// All thread blocks compute the same, so the reference computes one. With kOneChain, one warp has
// the GPU to itself, and the work is that of one of its threads.
template <class Pipe, bool kOneChain = false>
struct PipeProbe : Probe {
  using Value = typename Pipe::Value;
  static constexpr unsigned kThreads = kOneChain ? 32 : kPipeThreads,
                            kPerBlock = kThreads * kChains;
  const unsigned blocks = kOneChain ? 1 : 4 * ladder::multiprocessor_count();
  const ladder::Input<unsigned> seeds = input<unsigned>("seeds", kPerBlock);
  const ladder::Output<Value> out = output<Value>("out", blocks* kPerBlock);

  PipeProbe() {
    if (size % kUnrolled != 0) throw ladder::InvalidCase("size must be a multiple of 64 steps");
  }

  void reference() override {
    std::vector<unsigned> table(Pipe::kTableWords);
    fill_table<Pipe>(table.data(), 0, 1);
    for (unsigned thread = 0; thread < kThreads; ++thread) {
      repeat<Pipe>(seeds.host(), thread, size, table.data(), out.host());
    }
    for (std::size_t i = kPerBlock; i < out.size(); ++i) out.host()[i] = out.host()[i - kPerBlock];
  }

  ladder::Work work() const override {
    return {1.0 * Pipe::kWorkEach * size * (kOneChain ? kChains : out.size()), Pipe::kUnit};
  }

  void run(cudaStream_t stream) override {
    ladder::launch(saturate<Pipe>, {blocks, kThreads, Pipe::kTableWords * sizeof(unsigned)}, stream,
                   seeds.data(), static_cast<unsigned>(size), out.data());
  }
};

}  // namespace ceilings
