// Addresses by dp4a, which free the ALU pipe, and no lookup in CTR's first two rounds.
//
// The state after round 2 is an XOR of one term for each low byte of the counter, so a block takes
// one load of a term and 128 lookups. The shared-memory pipe stays the limit, so expect nearly the
// same rate, but with the ALU pipe two thirds idle. Warps draw their work from a queue, and the
// tables shrink to fit a card with less shared memory.
//
// Parent: 08_counter_caching
#include "aes/problem.hpp"
#include "aes/tile_queue.cuh"

using namespace aes;

constexpr unsigned kThreads = 1024;

template <Mode kMode, int kTables>
__global__ void __launch_bounds__(kThreads) transform(const __grid_constant__ TiledJob job) {
  TileQueue<kMode, kTables, kThreads>(job).template drain_by_tables<1>();
}

struct Step : ladder::Variant<Problem> {
  std::vector<ladder::Demand> demands() const override {
    const double blocks = work().amount / kBlockBytes;
    return {{"copy", work().amount}, {"lookups", blocks * tile_lookups(mode, job().keys.rounds)}};
  }

  void run(cudaStream_t stream) override {
    with_mode(mode, [&](auto constant) { start<constant.value>(stream); });
  }

  template <Mode kMode>
  void start(cudaStream_t stream) const {
    const auto launch = [&](auto tables, const TiledJob& part, ladder::Grid grid) {
      ladder::launch(transform<kMode, tables.value>, grid, stream, part);
    };
    with_tile_queues(job(), kThreads, LADDER_MOST_SHARED_KIB << 10, launch);
  }
};

LADDER_VARIANT(Step)
