// Reading alone, as a sum does: from device memory, or over and over from a part of L2.
#pragma once

#include <algorithm>

#include "ceilings/probe.hpp"
#include "device/launch.cuh"
#include "harness/threads.hpp"

namespace ceilings {

constexpr unsigned kReadThreads = 256;
constexpr unsigned kReadsEach = 8;  // in flight at once, of 16 bytes
constexpr unsigned kReadsPerWarp = 32 * kReadsEach;

LADDER_ANYWHERE unsigned folded(uint4 v) { return v.x ^ v.y ^ v.z ^ v.w; }

// A warp folds one span of `from` into a word, and warps past the last span start over.
__global__ void read(const uint4* from, std::size_t count, unsigned spans, unsigned* sums,
                     unsigned warps) {
  const unsigned warp = ladder::global_thread_index() / 32, lane = threadIdx.x % 32;
  if (warp >= warps) return;
  const std::size_t first = std::size_t{warp % spans} * kReadsPerWarp + lane;
  uint4 loaded[kReadsEach] = {};
  for (unsigned i = 0; i < kReadsEach; ++i) {
    if (first + 32 * i < count) loaded[i] = __ldcg(from + first + 32 * i);  // past L1
  }
  unsigned sum = 0;
  for (const uint4& each : loaded) sum ^= folded(each);
  for (unsigned step = 16; step > 0; step /= 2) sum ^= __shfl_xor_sync(~0u, sum, step);
  if (lane == 0) sums[warp] = sum;
}

template <bool kFromL2>
struct Read : ByteProbe {
  static constexpr std::size_t kSpanBytes = kReadsPerWarp * sizeof(uint4);
  const ladder::Input<uint4> from = input<uint4>("from", footprint() / 16);
  const ladder::Output<unsigned> sums =
      output<unsigned>("sums", ladder::divide_up(size, kSpanBytes));
  const unsigned spans = ladder::divide_up(from.size(), kReadsPerWarp);

  // A quarter of L2, since a large GPU keeps a copy of each line in both halves of it.
  std::size_t footprint() const {
    const std::size_t resident = (ladder::l2_cache_bytes() / 4 / kSpanBytes + 1) * kSpanBytes;
    return kFromL2 ? std::min(size, resident) : size;
  }

  void reference() override {
    const uint4* const data = from.host();
    unsigned* const expected = sums.host();
    ladder::in_parallel(spans, 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t span = begin; span < end; ++span) {
        const std::size_t last = std::min(from.size(), (span + 1) * kReadsPerWarp);
        unsigned sum = 0;
        for (std::size_t i = span * kReadsPerWarp; i < last; ++i) sum ^= folded(data[i]);
        expected[span] = sum;
      }
    });
    for (std::size_t i = spans; i < sums.size(); ++i) expected[i] = expected[i - spans];
  }

  void run(cudaStream_t stream) override {
    ladder::launch(read, ladder::cover(32 * sums.size(), kReadThreads), stream, from.data(),
                   from.size(), spans, sums.data(), static_cast<unsigned>(sums.size()));
  }
};

}  // namespace ceilings
