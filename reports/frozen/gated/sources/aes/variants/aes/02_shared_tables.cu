// Shared memory: each thread block copies the tables on chip.
//
// Shared memory serves 32 banks at once, so the lookups stop queueing. That exposes ECB's byte
// accesses to the state again: expect LG throttle to return.
#include "aes/byte_rounds.hpp"
#include "aes/byte_tables.cuh"
#include "aes/textbook.hpp"
#include "aes/textbook_variant.cuh"

using namespace aes;

template <Mode kMode>
__global__ void transform(const __grid_constant__ Job job) {
  __shared__ ByteTables tables;
  load(tables);
  const ByteRounds<TabulatedProducts> rounds{{{tables}}};
  if (const std::size_t i = ladder::global_thread_index(); i < job.blocks()) {
    transform_in_buffer<kMode>(rounds, job, i);
  }
}

LADDER_VARIANT(
    TextbookVariant<transform<Mode::Encrypt>, transform<Mode::Decrypt>, transform<Mode::Ctr>>)
