// A mode of operation around any block function, with the block in registers.
#pragma once

#include "aes/job.hpp"

namespace aes {

// `cipher` maps a Block to a Block.
template <Mode kMode, class Cipher>
LADDER_INLINE void transform_in_registers(const Job& job, std::size_t i, Cipher cipher) {
  if constexpr (kMode == Mode::Ctr) {
    const Block keystream = cipher(job.counter.plus(i).block());
    if (i == job.whole_blocks()) return job.finish_partial_block(keystream);
    job.store(i, job.load(i) ^ keystream);
  } else {
    job.store(i, cipher(job.load(i)));
  }
}

}  // namespace aes
