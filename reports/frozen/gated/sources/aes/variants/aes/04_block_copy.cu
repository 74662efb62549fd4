// Block copy: load the block into registers once, and store it once.
//
// The publication's last step. Global memory now sees only the payload, so LG throttle should
// vanish and leave the 48 lookups of a round (80 to decrypt), with their bank conflicts.
#include "aes/byte_tables.cuh"
#include "aes/in_registers.cuh"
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
    transform_in_registers<kMode>(job, i, [&](Block state) {
      cipher<kMode == Mode::Decrypt>(rounds, state.columns, job.keys, [] {});
      return state;
    });
  }
}

LADDER_VARIANT(
    TextbookVariant<transform<Mode::Encrypt>, transform<Mode::Decrypt>, transform<Mode::Ctr>>)
