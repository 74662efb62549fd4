// Many streams, 32 to a block, with a bank for each: which warp does what.
#pragma once

#include "hc/banks/updater.cuh"
#include "hc/banks/writer.cuh"

namespace hc::banks {

// Warp 0 updates. Warp 4 idles, so that no writer shares the updater's scheduler.
constexpr unsigned kIdleWarp = 4, kThreads = 32 * (2 + kWriters);

template <class Cipher>
constexpr unsigned kResident = 1024 / Cipher::kWords;  // on an SM with 228 KiB

template <class Cipher>
__global__ void __launch_bounds__(kThreads, kResident<Cipher>) bank_a_stream(const Job job) {
  const std::size_t first_stream = std::size_t{blockIdx.x} * kStreams;
  const unsigned warp = ladder::warp_index();
  if (warp == 0) {
    // ldmatrix needs all lanes, so those past the last stream repeat it.
    Updater<Cipher>().run(job, min(first_stream + threadIdx.x, job.streams - 1));
  } else if (warp != kIdleWarp) {
    Writer<Cipher>(warp - 1 - (warp > kIdleWarp)).run(job, first_stream);
  }
}

template <class Cipher>
void launch(const Job& job, cudaStream_t stream) {
  const unsigned blocks = ladder::divide_up(job.streams, kStreams);
  ladder::launch(bank_a_stream<Cipher>, {blocks, kThreads, Layout<Cipher>::kBytes}, stream, job);
}

}  // namespace hc::banks
