// Deals a range out: a span of consecutive tiles to each warp, and the ragged edges to threads.
#pragma once

#include <algorithm>

#include "secretbox/tile.cuh"

namespace secretbox {

struct Spans {
  Range head, tail;      // before the first tile, and after the last
  unsigned edge_blocks;  // the grid's first thread blocks, with a thread for each piece of those
  unsigned span_blocks;
  unsigned group_tiles;     // a span is whole groups
  unsigned groups, longer;  // of each warp; this many warps take one more

  // The byte of the message at which a warp's span starts, and that of the warp before ends.
  LADDER_INLINE std::size_t start(unsigned warp) const {
    return head.end + std::size_t{(warp * groups + min(warp, longer)) * group_tiles} * kTileBytes;
  }
};

struct Shape {
  unsigned threads;   // of a thread block
  unsigned resident;  // thread blocks on an SM at once
  unsigned waves;     // how often the grid fills the GPU, at most
};

inline Spans deal(const Job& job, Range range, unsigned group_tiles, Shape shape) {
  // Starting and ending a span costs about half a tile, so a further wave must leave it this many.
  constexpr std::size_t kLeastTiles = 8;
  const std::size_t lead = job.out() - job.result;
  const std::size_t aligned = ladder::divide_up(range.begin + lead, kTileBytes) * kTileBytes - lead;
  const std::size_t begin = std::min(aligned, range.end);
  const std::size_t groups = (range.end - begin) / kTileBytes / group_tiles;
  const Range head{range.begin, begin}, tail{begin + groups * group_tiles * kTileBytes, range.end};

  const std::size_t warps = shape.threads / 32;
  const std::size_t wave = ladder::multiprocessor_count() * shape.resident;
  const std::size_t waves =
      std::clamp<std::size_t>(groups * group_tiles / (wave * warps * kLeastTiles), 1, shape.waves);
  const std::size_t blocks = std::min(waves * wave, ladder::divide_up(groups, warps));
  const std::size_t spans = std::max<std::size_t>(blocks * warps, 1);
  return {head,
          tail,
          static_cast<unsigned>(ladder::divide_up(head.pieces() + tail.pieces(), shape.threads)),
          static_cast<unsigned>(blocks),
          group_tiles,
          static_cast<unsigned>(groups / spans),
          static_cast<unsigned>(groups % spans)};
}

}  // namespace secretbox
