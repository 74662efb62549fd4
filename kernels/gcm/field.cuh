// GHASH's field in POLYVAL's form (RFC 8452, appendix A), which needs no bit reversal.
//
// A block is a big-endian number, and a product is a b / x^128 modulo
// x^128 + x^127 + x^126 + x^121 + 1. With the hash key times x as `h`, that is GHASH's product.
#pragma once

#include "device/launch.cuh"
#include "gcm/batch.hpp"
#include "gcm/features.cuh"

namespace gcm {

using Half = std::uint64_t;

constexpr Half kModulusMiddle = Half{0xc2} << 56;  // x^127 + x^126 + x^121, over x^64

struct alignas(16) Element {
  Half low, high;

  LADDER_INLINE Element operator^(Element other) const {
    return {low ^ other.low, high ^ other.high};
  }
};

// A sum of products, before its one reduction.
struct Unreduced {
  Half halves[4];
};

LADDER_INLINE Half joined(Word high, Word low) { return Half{high} << 32 | low; }

// Selectors of __byte_perm, which reverse the bytes of its first or second word.
constexpr Word kFirstReversed = 0x0123, kSecondReversed = 0x4567;

LADDER_INLINE Word reversed(Word word) { return __byte_perm(word, 0, kFirstReversed); }

// Of one block or the other, so that a kernel's direction costs no instruction.
LADDER_INLINE Element element_of(const aes::Block& first, const aes::Block& second, Word selector) {
  const auto word = [&](int i) {
    return __byte_perm(first.columns[i], second.columns[i], selector);
  };
  return {joined(word(2), word(3)), joined(word(0), word(1))};
}

LADDER_INLINE Element element_of(const aes::Block& block) {
  return element_of(block, block, kFirstReversed);
}

LADDER_INLINE aes::Block block_of(Element a) {
  return {{reversed(a.high >> 32), reversed(a.high), reversed(a.low >> 32), reversed(a.low)}};
}

LADDER_INLINE Element times_x(Element a) {
  const Half carry = a.high >> 63;
  return {a.low << 1 | carry, (a.high << 1 | a.low >> 63) ^ (kModulusMiddle & -carry)};
}

// For any GPU. Integer products of every fourth bit leave room for their carries, as in Thomas
// Pornin's BearSSL. Three such products make one of twice the width (Karatsuba).
struct Portable {
  LADDER_INLINE static Half product32(Word a, Word b) {
    Half sum = 0;
#pragma unroll
    for (int residue = 0; residue < 4; ++residue) {
      Half part = 0;
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        part ^= Half{a & 0x11111111u << i} * (b & 0x11111111u << (residue - i + 4) % 4);
      }
      sum |= part & Half{0x1111111111111111} << residue;
    }
    return sum;
  }

  LADDER_INLINE static Element product64(Half a, Half b) {
    const Half low = product32(a, b), high = product32(a >> 32, b >> 32);
    const Half middle = product32(a ^ a >> 32, b ^ b >> 32) ^ low ^ high;
    return {low ^ middle << 32, high ^ middle >> 32};
  }

  // Montgomery's reduction, a half at a time.
  LADDER_INLINE static Element reduced(Unreduced sum) {
    Half* p = sum.halves;
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      p[i + 1] ^= p[i] << 63 ^ p[i] << 62 ^ p[i] << 57;
      p[i + 2] ^= p[i] ^ p[i] >> 1 ^ p[i] >> 2 ^ p[i] >> 7;
    }
    return {p[2], p[3]};
  }

  // Some 400 instructions, so it is called.
  __device__ __noinline__ static Element product(Element a, Element b) {
    const Element low = product64(a.low, b.low), high = product64(a.high, b.high);
    const Element middle = product64(a.low ^ a.high, b.low ^ b.high) ^ low ^ high;
    return reduced({{low.low, low.high ^ middle.low, high.low ^ middle.high, high.high}});
  }

  // Squaring only moves bit i to bit 2 i.
  LADDER_INLINE static Element square(Element a) {
    return reduced({{spread(a.low), spread(a.low >> 32), spread(a.high), spread(a.high >> 32)}});
  }

 private:
  LADDER_INLINE static Half spread(Word word) {
    const auto of_two_bytes = [](Word bits) {
      bits = (bits | bits << 4) & 0x0f0f0f0f;
      bits = (bits | bits << 2) & 0x33333333;
      return (bits | bits << 1) & 0x55555555;
    };
    return joined(of_two_bytes(__byte_perm(word, 0, 0x4342)),
                  of_two_bytes(__byte_perm(word, 0, 0x4140)));
  }
};

// By the carry-less multiply-add of PTX 9.3. Where that is missing, it is slow but still right.
struct Clmad {
  LADDER_INLINE static void add_product(Unreduced& sum, Element a, Element b) {
    Half* p = sum.halves;
    add(p[0], p[1], a.low, b.low);
    add(p[2], p[3], a.high, b.high);
    add(p[1], p[2], a.low, b.high);
    add(p[1], p[2], a.high, b.low);
  }

  LADDER_INLINE static Element reduced(Unreduced sum) {
    Half* p = sum.halves;
    add(p[1], p[2], p[0], kModulusMiddle);
    add(p[2], p[3], p[1], kModulusMiddle);
    return {p[2] ^ p[0], p[3] ^ p[1]};
  }

  LADDER_INLINE static Element product(Element a, Element b) {
    Unreduced sum{};
    add_product(sum, a, b);
    return reduced(sum);
  }

  LADDER_INLINE static Element square(Element a) {
    Unreduced sum{};
    add(sum.halves[0], sum.halves[1], a.low, a.low);
    add(sum.halves[2], sum.halves[3], a.high, a.high);
    return reduced(sum);
  }

 private:
#if GCM_TOOLKIT_HAS_CLMAD && __CUDA_ARCH__ >= 800 && !defined(LADDER_EMULATION)
  LADDER_INLINE static void add(Half& low, Half& high, Half a, Half b) {
    asm("clmad.lo.u64 %0, %1, %2, %0;" : "+l"(low) : "l"(a), "l"(b));
    asm("clmad.hi.u64 %0, %1, %2, %0;" : "+l"(high) : "l"(a), "l"(b));
  }
#else
  __device__ __noinline__ static Element product64(Half a, Half b) {
    return Portable::product64(a, b);
  }

  LADDER_INLINE static void add(Half& low, Half& high, Half a, Half b) {
    const Element both = product64(a, b);
    low ^= both.low, high ^= both.high;
  }
#endif
};

// a h^exponent. Exponents follow from lengths alone, so they may steer branches.
template <class Field, class Exponent>
LADDER_INLINE Element times_power(Element a, Element h, Exponent exponent) {
#pragma unroll 1
  for (; exponent > 0; exponent /= 2, h = Field::square(h)) {
    if (exponent % 2) a = Field::product(a, h);
  }
  return a;
}

// The sum over a whole warp, for each of its lanes.
LADDER_INLINE Element warp_sum(Element a) {
  const auto of_word = [](Word word) {
#if __CUDA_ARCH__ >= 800 || defined(LADDER_EMULATION)
    return __reduce_xor_sync(~0u, word);
#else
    for (int lanes = 16; lanes > 0; lanes /= 2) word ^= __shfl_xor_sync(~0u, word, lanes);
    return word;
#endif
  };
  const auto of_half = [&](Half half) { return joined(of_word(half >> 32), of_word(half)); };
  return {of_half(a.low), of_half(a.high)};
}

}  // namespace gcm
