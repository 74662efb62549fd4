// Table warps and bitsliced warps in one block, drawing tiles from the same queue.
#pragma once

#include "aes/sliced_tile.cuh"
#include "aes/tile_queue.cuh"

namespace aes {

template <Mode kMode, int kTables, unsigned kThreads, unsigned kSlicedWarps, int kBlocksAtOnce>
__global__ void __launch_bounds__(kThreads, 1)
    hybrid(const __grid_constant__ TiledJob job, const __grid_constant__ SlicedKeys keys) {
  const TileQueue<kMode, kTables, kThreads> queue(job);
  if (kMode == Mode::Ctr) queue.terms().fill_bands();
  if (of_first_lane(threadIdx.x / 32) >= kSlicedWarps) {
    return queue.template drain_by_tables<kBlocksAtOnce>();
  }
  queue.drain([&](Tile tile) {
    const WholeRows rows(job, tile);
    if constexpr (kMode == Mode::Ctr) {
      Block keystream[kSlicedBlocks];
      finish_sliced<false>(queue.terms().of_tile(tile), 3, job, keys, keystream);
      apply_keystream(job, rows, keystream);
    } else {
      sliced_ecb_tile<kMode == Mode::Decrypt>(job, keys, rows);
    }
  });
}

template <Mode kMode, unsigned kTableWarps, unsigned kSlicedWarps, int kBlocksAtOnce>
void launch_hybrid(const Job& whole, const SlicedKeys& keys, cudaStream_t stream,
                   std::size_t most_shared_bytes = SIZE_MAX) {
  constexpr unsigned kThreads = 32 * (kTableWarps + kSlicedWarps);
  static_assert(kThreads <= 1024, "a block has at most 32 warps");
  const auto launch = [&](auto tables, const TiledJob& job, ladder::Grid grid) {
    ladder::launch(hybrid<kMode, tables.value, kThreads, kSlicedWarps, kBlocksAtOnce>, grid, stream,
                   job, keys);
  };
  with_tile_queues(whole, kThreads, most_shared_bytes, launch);
}

// The instructions that a block needs, at the split that fills both the shared-memory pipe and the
// issue slots, of which an SM has four in the time of one lookup. A lookup comes with its address,
// and with half an XOR or more.
constexpr double hybrid_instructions(Mode mode, int rounds) {
  const double lookups = tile_lookups(mode, rounds), by_tables = 2.5 * lookups;
  const double by_slices = sliced_operations(mode, rounds);
  const double table_share = by_slices / (4 * lookups - by_tables + by_slices);
  return table_share * by_tables + (1 - table_share) * by_slices;
}

}  // namespace aes
