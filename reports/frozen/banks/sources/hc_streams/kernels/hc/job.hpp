// Everything that a kernel needs for one call.
#pragma once

#include "harness/cuda.hpp"

namespace hc {

using Byte = std::uint8_t;
using Word = std::uint32_t;

// Set-up alone ends with this much keystream, so that there is something to verify.
constexpr std::size_t kProofBytes = 64;

// The streams' keys, IVs, messages and results each lie back to back, from a 16-byte boundary.
struct Job {
  const Word* keys;
  const Word* ivs;
  const Byte* in;  // null for the keystream alone
  Byte* out;
  std::size_t bytes;  // of each stream
  std::size_t streams;
  bool setup_only;
};

}  // namespace hc
