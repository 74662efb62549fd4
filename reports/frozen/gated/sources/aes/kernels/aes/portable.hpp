// AES in plain C++: FIPS 197 a byte at a time, with tables for the S-box and the products.
#pragma once

#include "aes/byte_rounds.hpp"
#include "aes/textbook.hpp"

namespace aes {

// A lambda here would be host-only, which nvcc refuses in `cipher`.
struct Nothing {
  LADDER_ANYWHERE void operator()() const {}
};

template <Mode kMode>
void transform_portably(const Job job) {
  const ByteRounds<TabulatedProducts> rounds{{{kByteTables}}};
  for (std::size_t i = 0; i < job.blocks(); ++i) {
    Block state = kMode == Mode::Ctr ? job.counter.plus(i).block() : job.load(i);
    cipher<kMode == Mode::Decrypt>(rounds, reinterpret_cast<Byte*>(&state), job.keys, Nothing{});
    if (i == job.whole_blocks()) return job.finish_partial_block(state);
    job.store(i, kMode == Mode::Ctr ? state ^ job.load(i) : state);
  }
}

}  // namespace aes
