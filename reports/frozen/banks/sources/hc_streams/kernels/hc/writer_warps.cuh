// Many streams: one warp updates all of a block's, and then all its warps write their keystream.
//
// An update takes a warp as long for one lane as for 32, while the keystream is faster the more
// warps share it. Several blocks on an SM let one's update overlap another's keystream.
#pragma once

#include <type_traits>

#include "hc/slot.cuh"

namespace hc {

template <class Cipher, unsigned kWarps>
__global__ void __launch_bounds__(32 * kWarps) writer_warps(const Job job, unsigned block_streams) {
  constexpr unsigned kWords = Cipher::kWords;
  const std::size_t first_stream = std::size_t{blockIdx.x} * block_streams;
  const unsigned count = min(job.streams - first_stream, std::size_t{block_streams});
  const unsigned warp = threadIdx.x / 32;
  const bool updates = threadIdx.x < count;

  if (updates) Slot<Cipher>(threadIdx.x).set_up(job, first_stream + threadIdx.x);
  const std::size_t total = ladder::divide_up(job.bytes, sizeof(Word));
#pragma unroll 1
  for (std::size_t done = 0; done < total; done += kWords) {
    const bool is_q = done / kWords % 2;
    const unsigned words = min(total - done, std::size_t{kWords});
#pragma unroll 1
    for (unsigned i = warp; job.in && i < count; i += kWarps) {
      Slot<Cipher>::expect(Sink(job, first_stream + i), done);
    }
    // With a constant direction, one of HC-128's rotations becomes part of an addition.
    if (updates) {
      const Slot<Cipher> own(threadIdx.x);
      std::is_same_v<Cipher, Hc128>&& is_q ? own.update(true, words) : own.update(is_q, words);
    }
    __syncthreads();
#pragma unroll 1
    for (unsigned i = warp; i < count; i += kWarps) {
      Slot<Cipher>(i).write(Sink(job, first_stream + i), is_q, done, words);
    }
    __syncthreads();
  }
}

template <class Cipher, unsigned kWarps>
void launch_writer_warps(const Job& job, unsigned resident, cudaStream_t stream) {
  static_assert(kWarps >= 2, "an SM holds more streams than one warp has lanes");
  if (job.streams == 0) return;
  const unsigned block_streams = streams_a_block<Cipher>(job, resident);
  const unsigned blocks = ladder::divide_up(job.streams, block_streams);
  ladder::launch(writer_warps<Cipher, kWarps>,
                 {blocks, 32 * kWarps, block_streams * Slot<Cipher>::kBytes}, stream, job,
                 block_streams);
}

}  // namespace hc
