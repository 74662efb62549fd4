// Products with one fixed element by lookups: one for each four bits of the other (Shoup, 1996).
#pragma once

#include "gcm/field.cuh"

namespace gcm {

// For shared memory. Its addresses depend on secrets, so it is not constant-time.
struct ProductTable {
  static constexpr unsigned kEntries = 32 * 16;

  Element entries[32][16];

  // A block of kEntries threads calls this.
  LADDER_INLINE void fill(Element factor) {
    const unsigned place = threadIdx.x / 16;
    const Half bits = Half{threadIdx.x % 16} << place % 16 * 4;
    entries[place][threadIdx.x % 16] =
        Portable::product(place < 16 ? Element{bits, 0} : Element{0, bits}, factor);
    __syncthreads();
  }

  LADDER_INLINE Element times(Element a) const {
    Element sum{};
#pragma unroll
    for (int place = 0; place < 32; ++place) {
      sum = sum ^ entries[place][(place < 16 ? a.low : a.high) >> place % 16 * 4 & 15];
    }
    return sum;
  }
};

}  // namespace gcm
