// Where a generator's tables of 256 words live.
//
// `Entries` has kTables, and `Word entry(table, byte)`, which reads global memory.
#pragma once

#include "device/launch.cuh"
#include "streams/job.hpp"

namespace streams {

// For a cipher without tables, and the base of all that take no shared memory.
struct NoTables {
  static constexpr unsigned kBytesPerCopy = 0;

  NoTables() = default;
  LADDER_INLINE explicit NoTables(unsigned /*copies*/) {}
};

// In global memory, through L1.
template <class Entries>
struct GlobalTables : NoTables {
  using NoTables::NoTables;

  template <int kTable, int kByte = kTable>
  LADDER_INLINE Word lookup(Word x) const {
    return Entries::entry(kTable, x >> 8 * kByte & 0xff);
  }
};

// At the start of dynamic shared memory, with an entry's copies side by side. With 32 copies each
// lane has a bank of its own; each halving saves half the memory and doubles the conflicts.
template <class Entries>
class BankTables {
 public:
  static constexpr unsigned kBytesPerCopy = Entries::kTables * 256 * sizeof(Word);

  // Every thread of the block constructs one. `copies` is a power of two.
  LADDER_INLINE explicit BankTables(unsigned copies)
      : stride_(copies * sizeof(Word)), own_copy_(threadIdx.x % copies * sizeof(Word)) {
    Word* words = ladder::dynamic_shared<Word>();
    for (unsigned i = threadIdx.x; i < Entries::kTables * 256; i += blockDim.x) {
      const Word entry = Entries::entry(i / 256, i % 256);
      // Each lane starts at another copy, and so in another bank.
      for (unsigned copy = 0; copy < copies; ++copy) {
        words[i * copies + ((i + copy) & (copies - 1))] = entry;
      }
    }
    __syncthreads();
  }

  // One dot product on the FMA pipe picks the byte, scales it and adds the lane's offset.
  template <int kTable, int kByte = kTable>
  LADDER_INLINE Word lookup(Word x) const {
    const unsigned at = __dp4a(x, stride_ << 8 * kByte, kTable * 256 * stride_ + own_copy_);
    return *reinterpret_cast<const Word*>(ladder::dynamic_shared<Byte>() + at);
  }

 private:
  unsigned stride_, own_copy_;
};

}  // namespace streams
