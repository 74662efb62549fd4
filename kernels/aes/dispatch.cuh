// Picks the fastest kernel for a message. The more a kernel sets up, the faster it then runs.
//
// The thresholds are bytes for each SM, from runs on an H100. They hold for every mode and key
// size.
#pragma once

#include <vector>

#include "aes/cached_ctr.cuh"
#include "aes/hybrid.cuh"
#include "aes/lookups.hpp"
#include "aes/one_copy.hpp"
#include "aes/persistent.hpp"
#include "harness/problem.hpp"

namespace aes {

// One thread block of it. With a second, its bank conflicts cost as much as filling 32 copies.
constexpr std::size_t kOneCopyUpTo = kOneCopyThreads * kBlockBytes;

// Two tiles for each of 32 warps. With fewer the hybrid wins at some sizes, but loses where a
// bitsliced warp takes the last tile and keeps its SM waiting.
constexpr std::size_t kHybridFrom = 2 * 32 * kTileBytes;

// Where 32 copies do not fit, the hybrid has only the one copy to pass, and does so at eight tiles.
constexpr std::size_t kHybridWithoutCopiesFrom = 8 * kTileBytes;

struct Dispatch {
  enum class Kernel { OneCopy, Copies, Hybrid };

  std::size_t most_shared_bytes = SIZE_MAX;  // or the GPU's, if that is less
  std::size_t hybrid_from = kHybridFrom;

  Kernel kernel_for(std::size_t bytes) const {
    const std::size_t sms = ladder::multiprocessor_count();
    if (bytes >= sms * hybrid_from) return Kernel::Hybrid;
    if (std::min(most_shared_bytes, ladder::max_shared_bytes_per_block()) <
        PermutedTables::kBytes) {
      return bytes >= sms * kHybridWithoutCopiesFrom ? Kernel::Hybrid : Kernel::OneCopy;
    }
    return bytes <= sms * kOneCopyUpTo ? Kernel::OneCopy : Kernel::Copies;
  }

  std::vector<ladder::Demand> demands(Mode mode, int rounds, std::size_t bytes) const {
    const double blocks = 1.0 * bytes / kBlockBytes;
    if (kernel_for(bytes) == Kernel::Hybrid) {
      return {{"copy", 1.0 * bytes}, {"issue", blocks * hybrid_instructions(mode, rounds)}};
    }
    return {{"copy", 1.0 * bytes}, {"lookups", blocks * lookups_per_block(mode, rounds)}};
  }

  template <Mode kMode, unsigned kTableWarps, unsigned kSlicedWarps, int kBlocksAtOnce>
  void launch(const Job& job, const SlicedKeys& keys, cudaStream_t stream) const {
    switch (kernel_for(job.bytes)) {
      case Kernel::OneCopy:
        return launch_one_copy(kMode, job, stream);
      case Kernel::Copies:
        if constexpr (kMode == Mode::Ctr) return launch_cached_ctr(job, stream);
        return launch_persistent(kMode, job, stream);
      case Kernel::Hybrid:
        return launch_hybrid<kMode, kTableWarps, kSlicedWarps, kBlocksAtOnce>(job, keys, stream,
                                                                              most_shared_bytes);
    }
  }
};

}  // namespace aes
