// Hybrid: table warps and bitsliced warps share each SM, and draw from the same queue.
//
// The table warps keep the shared-memory pipe full, and the bitsliced warps take the issue slots
// and the ALU time that they leave. Whichever is free takes the next tile, so the work splits
// itself. Expect the shared-memory pipe to stay full, and the issue slots to come close to it.
//
// A tile is long work for one warp, so that pays only from some tens of megabytes. Shorter messages
// go to the kernel of step 07 or 08, and the shortest to that of step 05.
#include "aes/dispatch.cuh"
#include "aes/problem.hpp"

using namespace aes;

constexpr Dispatch kDispatch{std::size_t{LADDER_MOST_SHARED_KIB} << 10,
                             std::size_t{LADDER_HYBRID_FROM_KIB} << 10};

struct Step : ladder::Variant<Problem> {
  SlicedKeys keys;

  std::vector<ladder::Demand> demands() const override {
    return kDispatch.demands(mode, job().keys.rounds, size);
  }

  void prepare() override { keys = SlicedKeys(job().keys); }

  void run(cudaStream_t stream) override {
    with_mode(mode, [&](auto constant) {
      kDispatch
          .launch<constant.value, LADDER_TABLE_WARPS, LADDER_SLICED_WARPS, LADDER_BLOCKS_AT_ONCE>(
              job(), keys, stream);
    });
  }
};

LADDER_VARIANT(Step)
