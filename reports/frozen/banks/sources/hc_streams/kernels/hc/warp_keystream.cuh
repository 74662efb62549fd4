// Many streams: a lane updates each, then the whole warp produces each one's keystream in turn.
//
// Shared memory holds only 56 states of HC-128 an SM, so a thread a stream leaves most lanes idle.
// But only the update is serial. The keystream, with all the lookups, can use all 32 lanes, and
// its stores then cover 512 consecutive bytes. Warps share nothing, so no block barrier is needed.
#pragma once

#include "hc/slot.cuh"

namespace hc {

constexpr unsigned kSchedulers = 4;  // of an SM; each gets a warp

template <class Cipher>
__global__ void __launch_bounds__(32 * kSchedulers)
    warp_keystream(const Job job, unsigned block_streams) {
  constexpr unsigned kWords = Cipher::kWords;
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const unsigned first_slot = block_streams * warp / kSchedulers;
  const std::size_t first_stream = std::size_t{blockIdx.x} * block_streams + first_slot;
  if (first_stream >= job.streams) return;
  const unsigned count = min(job.streams - first_stream,
                             std::size_t{block_streams * (warp + 1) / kSchedulers - first_slot});

  if (lane < count) Slot<Cipher>(first_slot + lane).set_up(job, first_stream + lane);
  const std::size_t total = ladder::divide_up(job.bytes, sizeof(Word));
#pragma unroll 1
  for (std::size_t done = 0; done < total; done += kWords) {
    const bool is_q = done / kWords % 2;
    const unsigned words = min(total - done, std::size_t{kWords});
#pragma unroll 1
    for (unsigned i = 0; job.in && i < count; ++i) {
      Slot<Cipher>::expect(Sink(job, first_stream + i), done);
    }
    if (lane < count) Slot<Cipher>(first_slot + lane).update(is_q, words);
    __syncwarp();
#pragma unroll 1
    for (unsigned i = 0; i < count; ++i) {
      Slot<Cipher>(first_slot + i).write(Sink(job, first_stream + i), is_q, done, words);
    }
    __syncwarp();
  }
}

template <class Cipher>
void launch_warp_keystream(const Job& job, cudaStream_t stream) {
  if (job.streams == 0) return;
  const unsigned block_streams = streams_a_block<Cipher>(job, 1);
  const unsigned blocks = ladder::divide_up(job.streams, block_streams);
  ladder::launch(warp_keystream<Cipher>,
                 {blocks, 32 * kSchedulers, block_streams * Slot<Cipher>::kBytes}, stream, job,
                 block_streams);
}

}  // namespace hc
