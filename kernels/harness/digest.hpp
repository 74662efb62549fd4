// A digest of memory: a sum over its words, so that threads and devices add their parts in any
// order. It tells a wrong result from a right one, and is no defence against a forger.
#pragma once

#include <cstring>

#include "harness/cuda.hpp"

namespace ladder {

using Digest = std::uint64_t;

// What the `index`th eight bytes add. `salt` tells one buffer from another.
LADDER_ANYWHERE Digest word_digest(const std::uint8_t* data, std::size_t bytes, std::size_t index,
                                   std::uint64_t salt) {
  std::uint64_t word = 0;
  if (index < bytes / 8) {
    word = reinterpret_cast<const std::uint64_t*>(data)[index];
  } else {
    for (std::size_t i = bytes; i > index * 8; --i) word = word << 8 | data[i - 1];
  }
  word = (word ^ (index + (salt << 48) + 1) * 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 32) * 0x94d049bb133111eb;
  return word ^ word >> 32;
}

}  // namespace ladder
