// Four T-tables with a copy in each bank, laid out so that one instruction forms an address.
//
// Entries for consecutive bytes lie 256 bytes apart, so an address is two bytes: the state's byte
// above the lane's offset. One PRMT assembles them, and the table's own offset is an immediate of
// the load. The 256 bytes hold 32 copies each of two tables; the other two follow at 64 KiB.
#pragma once

#include "aes/t_table_rounds.cuh"
#include "device/launch.cuh"

namespace aes {

class PermutedTables {
 public:
  static constexpr std::size_t kBytes = 4 * 256 * 32 * sizeof(Word);
  // The tables leave room for one block an SM, so it is as large as a block can be.
  static constexpr unsigned kThreads = 1024;

  // Every thread of the block calls this.
  template <bool kInverse>
  LADDER_INLINE void fill() const {
#pragma unroll
    for (unsigned pass = 0; pass < kBytes / sizeof(uint4) / kThreads; ++pass) {
      const unsigned at = (pass * kThreads + threadIdx.x) * sizeof(uint4);
      const Word entry = table_entry<kInverse>(at >> 16 << 1 | (at >> 7 & 1), at >> 8 & 0xff);
      *reinterpret_cast<uint4*>(base_ + at) = make_uint4(entry, entry, entry, entry);
    }
    __syncthreads();
  }

  template <int kRow>
  LADDER_INLINE Word lookup(Word column) const {
    constexpr unsigned kTableOffset = (kRow / 2 << 16) + (kRow % 2 << 7);
    const unsigned entry = __byte_perm(column, lane_offset_, 0x7604 | kRow << 4);
    return *reinterpret_cast<const Word*>(base_ + kTableOffset + entry);
  }

 private:
  Byte* base_ = ladder::dynamic_shared<Byte>();
  unsigned lane_offset_ = threadIdx.x % 32 * sizeof(Word);
};

// A block for each SM, or fewer if that would leave some without work.
inline ladder::Grid persistent_grid(const Job& job) {
  ladder::Grid grid = ladder::cover(job.blocks(), PermutedTables::kThreads, PermutedTables::kBytes);
  if (grid.blocks.x > ladder::multiprocessor_count())
    grid.blocks.x = ladder::multiprocessor_count();
  return grid;
}

}  // namespace aes
