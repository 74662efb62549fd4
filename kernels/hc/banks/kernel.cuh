// Many streams, 32 to a block, with a bank for each: which warp does what.
#pragma once

#include "hc/banks/updater.cuh"
#include "hc/banks/writer.cuh"

namespace hc::banks {

// kLanes lanes store to one stream. Warp 0 updates.
template <class Cipher, unsigned kLanes>
struct Block {
  static constexpr unsigned kWriters = Writer<Cipher, kLanes>::kWarps;
  static constexpr unsigned kResident = 1024 / Cipher::kWords;  // on an SM with 228 KiB
  // A block that has the SM to itself leaves every fourth warp idle, so that no writer shares the
  // updater's scheduler.
  static constexpr bool kSpares = kResident == 1;
  static constexpr unsigned kThreads = 32 * (1 + kWriters + (kSpares ? (kWriters - 1) / 3 : 0));
};

template <class Cipher, unsigned kLanes>
__global__ void __launch_bounds__(Block<Cipher, kLanes>::kThreads, Block<Cipher, kLanes>::kResident)
    bank_a_stream(const Job job) {
  using Warps = Block<Cipher, kLanes>;
  const std::size_t first_stream = std::size_t{blockIdx.x} * kStreams;
  const unsigned warp = ladder::warp_index();
  if (warp == 0) {
    // ldmatrix needs all lanes, so those past the last stream repeat it.
    Updater<Cipher, Warps::kWriters>().run(job, min(first_stream + threadIdx.x, job.streams - 1));
  } else if (!Warps::kSpares || warp % 4 != 0) {
    Writer<Cipher, kLanes>(warp - 1 - (Warps::kSpares ? warp / 4 : 0)).run(job, first_stream);
  }
}

template <class Cipher, unsigned kStoreBytes>
void launch(const Job& job, cudaStream_t stream) {
  static_assert(kStoreBytes == 64 || kStoreBytes == 128, "a store covers 64 or 128 bytes");
  constexpr unsigned kLanes = kStoreBytes / sizeof(uint4);
  const unsigned blocks = ladder::divide_up(job.streams, kStreams);
  ladder::launch(bank_a_stream<Cipher, kLanes>,
                 {blocks, Block<Cipher, kLanes>::kThreads, Layout<Cipher>::kBytes}, stream, job);
}

}  // namespace hc::banks
