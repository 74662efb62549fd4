// A thread a stream, with the tables in shared memory.
//
// Today's SM has room for about 50 states of HC-128. Interleaved, they meet no bank conflict and
// no cache miss. But they fill only three half-empty warps, whose stores each touch 16 streams.
// Parent: 00_thread_a_stream
#include "device/launch.cuh"
#include "hc/problem.hpp"
#include "hc/window.cuh"

using namespace hc;

// Three such blocks fit on a Hopper SM, and one on any card since Turing.
constexpr std::size_t kSharedBytes = 64 << 10;
template <class Cipher>
constexpr unsigned kStreams = kSharedBytes / (2 * Cipher::kWords * sizeof(Word));

template <class Cipher>
__global__ void generate(const Job job) {
  if (const std::size_t stream = ladder::global_thread_index(); stream < job.streams) {
    whole_stream<Cipher>(
        job, stream, Interleaved<kStreams<Cipher>>{ladder::dynamic_shared<Word>() + threadIdx.x});
  }
}

struct Step : ladder::Variant<Problem> {
  std::vector<ladder::Demand> demands() const override { return demands_in_waves(); }

  void run(cudaStream_t stream) override {
    with_cipher(is_hc256, [&](auto cipher) {
      using Cipher = decltype(cipher);
      ladder::launch(::generate<Cipher>, ladder::cover(streams, kStreams<Cipher>, kSharedBytes),
                     stream, job());
    });
  }
};

LADDER_VARIANT(Step)
