// 32-bit operations: read and write the state a column at a time.
//
// A quarter as many accesses reach global memory, and ShiftRows becomes masks on four words.
// ECB's state still lives there, so expect the same stalls, but fewer of them.
#include "aes/byte_tables.cuh"
#include "aes/textbook.hpp"
#include "aes/textbook_variant.cuh"
#include "aes/word_rounds.hpp"

using namespace aes;

template <Mode kMode>
__global__ void transform(const __grid_constant__ Job job) {
  __shared__ ByteTables tables;
  load(tables);
  const WordRounds<TabulatedProducts> rounds{{{tables}}};
  if (const std::size_t i = ladder::global_thread_index(); i < job.blocks()) {
    transform_in_buffer<kMode>(rounds, job, i);
  }
}

LADDER_VARIANT(
    TextbookVariant<transform<Mode::Encrypt>, transform<Mode::Decrypt>, transform<Mode::Ctr>>)
