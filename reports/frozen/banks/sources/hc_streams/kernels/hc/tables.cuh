// Two layouts for a stream's words, each read and written sixteen at a time.
#pragma once

#include "hc/job.hpp"

namespace hc {

// The word kStride times byte kByte of `x` further on. One dot product on the FMA pipe picks the
// byte and scales it, where the ALU pipe would need two instructions.
template <int kByte, unsigned kStride>
LADDER_INLINE Word word_at_byte(const Word* words, Word x) {
  constexpr unsigned kScale = kStride * sizeof(Word) << 8 * kByte;
  return *reinterpret_cast<const Word*>(reinterpret_cast<const Byte*>(words) +
                                        __dp4a(x, kScale, 0u));
}

// Word after word, from a 16-byte boundary.
struct Contiguous {
  Word* words;

  LADDER_INLINE Word& operator[](unsigned i) const { return words[i]; }
  LADDER_INLINE Contiguous from(unsigned i) const { return {words + i}; }
  template <int kByte>
  LADDER_INLINE Word at_byte(Word x) const {
    return word_at_byte<kByte, 1>(words, x);
  }
  LADDER_INLINE uint4& four(unsigned i) const { return *reinterpret_cast<uint4*>(words + i); }

  LADDER_INLINE void load(Word (&to)[16]) const {
#pragma unroll
    for (int i = 0; i < 16; i += 4) {
      const uint4 v = four(i);
      to[i] = v.x, to[i + 1] = v.y, to[i + 2] = v.z, to[i + 3] = v.w;
    }
  }

  LADDER_INLINE void store(const Word (&w)[16]) const {
#pragma unroll
    for (int i = 0; i < 16; i += 4) four(i) = make_uint4(w[i], w[i + 1], w[i + 2], w[i + 3]);
  }
};

// Word i of kStreams streams side by side, so that their threads' accesses coalesce, and never
// share a bank.
template <unsigned kStreams>
struct Interleaved {
  Word* words;

  LADDER_INLINE Word& operator[](unsigned i) const { return words[i * kStreams]; }
  LADDER_INLINE Interleaved from(unsigned i) const { return {words + i * kStreams}; }
  template <int kByte>
  LADDER_INLINE Word at_byte(Word x) const {
    return word_at_byte<kByte, kStreams>(words, x);
  }

  LADDER_INLINE void load(Word (&to)[16]) const {
#pragma unroll
    for (int i = 0; i < 16; ++i) to[i] = (*this)[i];
  }

  LADDER_INLINE void store(const Word (&w)[16]) const {
#pragma unroll
    for (int i = 0; i < 16; ++i) (*this)[i] = w[i];
  }
};

}  // namespace hc
