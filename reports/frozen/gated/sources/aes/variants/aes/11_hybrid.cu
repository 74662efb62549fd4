// Hybrid: table warps and bitsliced warps share each SM, and draw from the same queue.
//
// The table warps keep the shared-memory pipe full, and the bitsliced warps take the issue slots
// and the ALU time that they leave. Whichever is free takes the next tile, so the work splits
// itself. Expect the shared-memory pipe to stay full, and the issue slots to come close to it.
#include "aes/hybrid.cuh"
#include "aes/problem.hpp"

using namespace aes;

struct Step : ladder::Variant<Problem> {
  SlicedKeys keys;

  // For the split at which both limits are reached, on an SM that issues four instructions in the
  // time of one lookup. A lookup comes with its address, and with half an XOR or more.
  std::vector<ladder::Demand> demands() const override {
    const int rounds = job().keys.rounds;
    const double lookups = tile_lookups(mode, rounds), by_tables = 2.5 * lookups;
    const double by_slices = sliced_operations(mode, rounds);
    const double table_share = by_slices / (4 * lookups - by_tables + by_slices);
    const double issued = table_share * by_tables + (1 - table_share) * by_slices;
    return {{"copy", work().amount}, {"issue", work().amount / kBlockBytes * issued}};
  }

  void prepare() override { keys = SlicedKeys(job().keys); }

  void run(cudaStream_t stream) override {
    with_mode(mode, [&](auto constant) {
      launch_hybrid<constant.value, LADDER_TABLE_WARPS, LADDER_SLICED_WARPS, LADDER_BLOCKS_AT_ONCE>(
          job(), keys, stream, LADDER_MOST_SHARED_KIB << 10);
    });
  }
};

LADDER_VARIANT(Step)
