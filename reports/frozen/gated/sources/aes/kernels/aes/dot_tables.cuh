// T-tables with a copy in each bank, addressed by a dot product.
//
// Entries lie 128 bytes apart, and dp4a multiplies one byte of a column by 128 and adds the lane's
// address. That is one instruction, as PRMT is, but it runs on the FMA pipe and leaves the ALU
// free.
#pragma once

#include "aes/t_table_rounds.cuh"
#include "device/ptx.cuh"

namespace aes {

// With fewer than four tables, which a card with little shared memory needs, the other rows cost a
// rotation each. The tables start the block's dynamic shared memory.
template <int kTables>
class DotTables {
 public:
  static constexpr unsigned kEntryBytes = 32 * sizeof(Word), kTableBytes = 256 * kEntryBytes;
  static constexpr unsigned kBytes = kTables * kTableBytes;

  // Every thread of the block calls this.
  template <bool kInverse, unsigned kThreads>
  LADDER_INLINE static void fill() {
#pragma unroll 8
    for (unsigned at = threadIdx.x * sizeof(uint4); at < kBytes; at += kThreads * sizeof(uint4)) {
      const Word entry = table_entry<kInverse>(at / kTableBytes, at / kEntryBytes % 256);
      ladder::dynamic_shared<uint4>()[at / sizeof(uint4)] = make_uint4(entry, entry, entry, entry);
    }
    __syncthreads();
  }

  template <int kRow>
  LADDER_INLINE Word lookup(Word column) const {
    constexpr int kTable = kRow % kTables;
    const unsigned entry = __dp4a(column, kEntryBytes << 8 * kRow, lane_address_);
    return rotate_rows((&ladder::shared_at<Word>(entry))[kTable * kTableBytes / sizeof(Word)],
                       kRow - kTable);
  }

 private:
  unsigned lane_address_ = ladder::dynamic_shared_address() + threadIdx.x % 32 * sizeof(Word);
};

}  // namespace aes
