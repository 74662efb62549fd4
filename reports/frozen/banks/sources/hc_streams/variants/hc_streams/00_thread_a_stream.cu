// A thread a stream, with the tables in global memory.
//
// The paper's baseline, after Deian Stefan, with his 256 streams a block. A warp's tables are
// interleaved, so updates coalesce, but each lookup fetches a 32-byte sector for 4 bytes. Once the
// tables outgrow L2, expect device memory to be the limit.
#include "device/launch.cuh"
#include "hc/problem.hpp"
#include "hc/window.cuh"

using namespace hc;

constexpr unsigned kThreads = 256;

template <class Cipher>
__global__ void __launch_bounds__(kThreads) generate(const Job job, Word* tables) {
  if (const std::size_t stream = ladder::global_thread_index(); stream < job.streams) {
    Word* of_warp = tables + stream / 32 * 32 * 2 * Cipher::kWords;
    whole_stream<Cipher>(job, stream, Interleaved<32>{of_warp + stream % 32});
  }
}

struct Step : ladder::Variant<Problem> {
  ladder::Allocation tables;

  void prepare() override {
    const std::size_t words = 2 * (is_hc256 ? Hc256::kWords : Hc128::kWords);
    tables = {ladder::divide_up(streams, 32) * 32 * words * sizeof(Word), ladder::Memory::Device};
  }

  void run(cudaStream_t stream) override {
    ladder::launch(is_hc256 ? ::generate<Hc256> : ::generate<Hc128>,
                   ladder::cover(streams, kThreads), stream, job(), tables.data<Word>());
  }
};

LADDER_VARIANT(Step)
