// Two ways to get the S-box and the products of MixColumns, from tables in any memory.
#pragma once

#include "aes/field.hpp"

namespace aes {

// The S-box is looked up; products are computed.
struct ComputedProducts {
  const ByteTables& tables;

  template <bool kInverse>
  LADDER_ANYWHERE Byte substitute(Byte x) const {
    return kInverse ? tables.inverse_sbox[x] : tables.sbox[x];
  }

  template <int kFactor>
  LADDER_ANYWHERE Byte times(Byte x) const {
    return multiply<kFactor>(x);
  }
};

// Both are looked up.
struct TabulatedProducts : ComputedProducts {
  template <int kFactor>
  LADDER_ANYWHERE Byte times(Byte x) const {
    return kFactor == 2    ? tables.times2[x]
           : kFactor == 3  ? tables.times3[x]
           : kFactor == 9  ? tables.times9[x]
           : kFactor == 11 ? tables.times11[x]
           : kFactor == 13 ? tables.times13[x]
                           : tables.times14[x];
  }
};

// The byte that MixColumns puts in a row, from that row's byte and the three below it.
template <bool kInverse, class Lookups>
LADDER_ANYWHERE Byte mix(const Lookups& lookups, Byte a, Byte b, Byte c, Byte d) {
  if constexpr (kInverse) {
    return lookups.template times<14>(a) ^ lookups.template times<11>(b) ^
           lookups.template times<13>(c) ^ lookups.template times<9>(d);
  } else {
    return lookups.template times<2>(a) ^ lookups.template times<3>(b) ^ c ^ d;
  }
}

}  // namespace aes
