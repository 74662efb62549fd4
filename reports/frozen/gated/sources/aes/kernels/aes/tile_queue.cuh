// A persistent block on each SM, whose warps draw its share of the whole bands' tiles from one
// queue.
#pragma once

#include <algorithm>

#include "aes/dot_tables.cuh"
#include "aes/table_tile.cuh"

namespace aes {

template <int kTables>
struct QueueMemory {
  Byte tables[DotTables<kTables>::kBytes];
  CounterTerms terms;
  unsigned next_tile;
};

template <Mode kMode, int kTables, unsigned kThreads>
class TileQueue {
 public:
  // Every thread of the block calls this.
  LADDER_INLINE explicit TileQueue(const TiledJob& job)
      : job_(job), end_(start_of(blockIdx.x + 1)) {
    if (threadIdx.x == 0) shared().next_tile = start_of(blockIdx.x);
    tables_.template fill<kMode == Mode::Decrypt, kThreads>();
    table_edges<kMode>(job, tables_);
    if constexpr (kMode == Mode::Ctr) terms().fill(tables_, job);
  }

  LADDER_INLINE CounterTerms& terms() const { return shared().terms; }

  // A whole warp calls this, and gets tiles until there are none left.
  template <class Work>
  LADDER_INLINE void drain(Work work) const {
    const auto draw = [] { return threadIdx.x % 32 == 0 ? atomicAdd(&shared().next_tile, 1) : 0; };
    for (Word number; (number = of_first_lane(draw())) < end_;) work(job_.tile(number));
  }

  template <int kBlocksAtOnce>
  LADDER_INLINE void drain_by_tables() const {
    drain([this](Tile tile) { table_tile<kMode, kBlocksAtOnce>(job_, tables_, terms(), tile); });
  }

 private:
  LADDER_INLINE static QueueMemory<kTables>& shared() {
    return *ladder::dynamic_shared<QueueMemory<kTables>>();
  }

  LADDER_INLINE Word start_of(unsigned block) const {
    const std::uint64_t count = job_.whole_bands() * kStrips;
    return (job_.start() + job_.head()) / kBandBlocks * kStrips + count * block / gridDim.x;
  }

  const TiledJob& job_;
  const Word end_;
  const DotTables<kTables> tables_{};
};

// Calls `launch(tables, job, grid)` for each tiled job. `tables` is a compile-time constant: as
// many as fit in the card's shared memory, and in `most_bytes`.
template <int kTables = 4, class Launch>
void with_tile_queues(const Job& whole, unsigned threads, std::size_t most_bytes, Launch launch) {
  constexpr std::size_t kBytes = sizeof(QueueMemory<kTables>);
  if constexpr (kTables > 1) {
    if (kBytes > std::min(most_bytes, ladder::max_shared_bytes_per_block())) {
      return with_tile_queues<kTables / 2>(whole, threads, most_bytes, launch);
    }
  }
  for_each_tiled(whole, [&](const TiledJob& job) {
    const unsigned blocks =
        std::min(job.end_tile() - job.first_tile(), ladder::multiprocessor_count());
    launch(std::integral_constant<int, kTables>{}, job, ladder::Grid{blocks, threads, kBytes});
  });
}

}  // namespace aes
