// Unoptimised: a thread for each block, a byte at a time, in global memory.
//
// The publication's starting point. ECB reads and writes the state in the output buffer in every
// transformation, the S-box is in global memory too, and MixColumns computes its products. Expect
// warps to queue on the load/store unit (LG throttle). CTR's state is the thread's own counter,
// so it escapes most of that.
#include "aes/byte_rounds.hpp"
#include "aes/byte_tables.cuh"
#include "aes/textbook.hpp"
#include "aes/textbook_variant.cuh"

using namespace aes;

template <Mode kMode>
__global__ void transform(const __grid_constant__ Job job) {
  const ByteRounds<ComputedProducts> rounds{{global_tables}};
  if (const std::size_t i = ladder::global_thread_index(); i < job.blocks()) {
    transform_in_buffer<kMode>(rounds, job, i);
  }
}

LADDER_VARIANT(
    TextbookVariant<transform<Mode::Encrypt>, transform<Mode::Decrypt>, transform<Mode::Ctr>>)
