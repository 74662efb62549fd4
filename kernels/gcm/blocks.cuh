// Loads and stores of blocks: whole and aligned, or partial and anywhere.
#pragma once

#include "gcm/batch.hpp"

namespace gcm {

using aes::Block;

LADDER_INLINE Block load_block(const void* start, std::ptrdiff_t index = 0) {
  const uint4 words = static_cast<const uint4*>(start)[index];
  return {{words.x, words.y, words.z, words.w}};
}

LADDER_INLINE void store_block(void* start, std::ptrdiff_t index, const Block& block) {
  const Word* c = block.columns;
  static_cast<uint4*>(start)[index] = make_uint4(c[0], c[1], c[2], c[3]);
}

LADDER_INLINE bool is_whole_words(const Byte* at, std::size_t count) {
  return (reinterpret_cast<std::uintptr_t>(at) | count) % sizeof(Word) == 0;
}

// The first 16 of `count` bytes, padded with zeros.
LADDER_INLINE Block load_bytes(const Byte* at, std::size_t count) {
  Block block{};
  const unsigned bytes = count < kBlockBytes ? count : kBlockBytes;
  if (is_whole_words(at, bytes)) {
#pragma unroll
    for (unsigned i = 0; i < 4; ++i) {
      if (4 * i < bytes) block.columns[i] = reinterpret_cast<const Word*>(at)[i];
    }
  } else {
#pragma unroll
    for (unsigned i = 0; i < kBlockBytes; ++i) {
      if (i < bytes) block.columns[i / 4] |= Word{at[i]} << i % 4 * 8;
    }
  }
  return block;
}

// The first `bytes` of a block.
LADDER_INLINE void store_bytes(Byte* at, unsigned bytes, const Block& block) {
  if (is_whole_words(at, bytes)) {
#pragma unroll
    for (unsigned i = 0; i < 4; ++i) {
      if (4 * i < bytes) reinterpret_cast<Word*>(at)[i] = block.columns[i];
    }
  } else {
#pragma unroll
    for (unsigned i = 0; i < kBlockBytes; ++i) {
      if (i < bytes) at[i] = aes::byte_of(block.columns[i / 4], i % 4);
    }
  }
}

}  // namespace gcm
