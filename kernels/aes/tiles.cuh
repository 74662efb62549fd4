// Cuts a job into tiles: a warp's 32 neighbouring blocks, in each of eight rows of 256.
//
// Tiles follow the counter, not the message. So a thread's eight counters differ only in the three
// lowest bits of their second byte, and the upper twelve bytes are the same in a whole launch.
#pragma once

#include "aes/slices.cuh"

namespace aes {

constexpr unsigned kRowBlocks = 256;           // the values of the counter's lowest byte
constexpr unsigned kStrips = kRowBlocks / 32;  // tiles side by side
constexpr unsigned kBandBlocks = kRowBlocks * kSlicedBlocks;  // what those cover together
constexpr std::size_t kTileBytes = 32 * kSlicedBlocks * kBlockBytes;

// The compiler knows that a shuffle's result is the same in all lanes. So it sees that they branch
// together, and keeps the keys in uniform registers.
LADDER_INLINE Word of_first_lane(Word value) { return __shfl_sync(~0u, value, 0); }

struct Tile {
  Word counter;  // the lowest four bytes, for this thread's first block
  Word index;    // of that block in the message. Before the message, it wraps to past its end.
};

// A job of under 2^32 blocks, in which the counter does not carry out of 32 bits.
struct TiledJob : Job {
  Word whole;  // blocks

  LADDER_ANYWHERE Word start() const { return counter.low; }
  LADDER_ANYWHERE Word first_tile() const { return start() / kBandBlocks * kStrips; }
  LADDER_ANYWHERE Word end_tile() const {
    return (static_cast<Word>(start() + blocks() - 1) / kBandBlocks + 1) * kStrips;
  }

  // The blocks before the first band that lies wholly in the message, and the number of such bands.
  LADDER_INLINE Word head() const { return min(-start() % kBandBlocks, whole); }
  LADDER_INLINE Word whole_bands() const { return (whole - head()) / kBandBlocks; }

  // Strips are moved along their row, so that a warp's accesses are aligned as the message is.
  LADDER_INLINE Tile tile(Word number) const {
    const Word in_row = (number * 32 + threadIdx.x % 32 + start() % 32) % kRowBlocks;
    const Word low = number / kStrips * kBandBlocks + in_row;
    return {low, low - start()};
  }

  // What round 1 gets for the counter with these lowest four bytes.
  LADDER_INLINE Block whitened(Word low) const {
    return Counter{counter.high, counter.low >> 32 << 32 | low}.block() ^ keys.of_round[0];
  }
};

// A thread's blocks of any tile, by row. Those that are not whole blocks of the message are left
// out.
struct CheckedRows {
  const TiledJob& job;
  Word index;

  LADDER_INLINE Block load(int row) const {
    const Word i = index + row * kRowBlocks;
    return i < job.whole ? job.load(i) : Block{};
  }
  LADDER_INLINE void store(int row, const Block& block) const {
    if (const Word i = index + row * kRowBlocks; i < job.whole) job.store(i, block);
  }
};

// The same for a tile of a whole band. An access is then one instruction instead of about five.
class WholeRows {
 public:
  LADDER_INLINE WholeRows(const TiledJob& job, Tile tile)
      : in_(reinterpret_cast<const uint4*>(job.in) + tile.index),
        out_(reinterpret_cast<uint4*>(job.out) + tile.index) {}

  LADDER_INLINE Block load(int row) const {
    const uint4 block = in_[row * int{kRowBlocks}];
    return {{block.x, block.y, block.z, block.w}};
  }
  LADDER_INLINE void store(int row, const Block& block) const {
    const Word* c = block.columns;
    out_[row * int{kRowBlocks}] = make_uint4(c[0], c[1], c[2], c[3]);
  }
  LADDER_INLINE void skip(int rows) { in_ += rows * kRowBlocks, out_ += rows * kRowBlocks; }

 private:
  const uint4* in_;
  uint4* out_;
};

// Calls `use` with each of the tiled jobs that make up a job: nearly always one.
template <class Use>
void for_each_tiled(Job job, Use use) {
  constexpr std::size_t kMostBlocks = 1u << 31;
  while (job.bytes > 0) {
    const std::size_t bytes = (kMostBlocks - job.counter.low % kMostBlocks) * kBlockBytes;
    TiledJob part{job, 0};
    if (bytes < job.bytes) part.bytes = bytes;
    part.whole = part.whole_blocks();
    use(part);
    job = {job.in + part.bytes, job.out + part.bytes, job.bytes - part.bytes,
           job.counter.plus(part.whole), job.keys};
  }
}

}  // namespace aes
