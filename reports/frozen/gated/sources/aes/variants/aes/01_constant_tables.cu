// Lookup tables: the S-box and the products of MixColumns, in constant memory.
//
// Constant memory serves one address at a time, and a warp's 32 indices are random, so each lookup
// is replayed about 30 times. Expect the stalls to move to the memory I/O queue (MIO throttle).
#include "aes/byte_rounds.hpp"
#include "aes/textbook.hpp"
#include "aes/textbook_variant.cuh"

using namespace aes;

__constant__ ByteTables constant_tables = make_byte_tables();

template <Mode kMode>
__global__ void transform(const __grid_constant__ Job job) {
  const ByteRounds<TabulatedProducts> rounds{{{constant_tables}}};
  if (const std::size_t i = ladder::global_thread_index(); i < job.blocks()) {
    transform_in_buffer<kMode>(rounds, job, i);
  }
}

LADDER_VARIANT(
    TextbookVariant<transform<Mode::Encrypt>, transform<Mode::Decrypt>, transform<Mode::Ctr>>)
