// What AES by tables asks of shared memory.
#pragma once

#include "aes/job.hpp"

namespace aes {

// The fewest table lookups for a block: 16 a round, less the 27 that CTR can cache.
constexpr double lookups_per_block(Mode mode, int rounds) {
  return 16 * rounds - (mode == Mode::Ctr ? 27 : 0);
}

}  // namespace aes
