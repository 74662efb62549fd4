// The host side of a step that gives each stream a thread block.
#pragma once

#include "hc/block_stream.cuh"
#include "hc/problem.hpp"

namespace hc {

// A `Schedule` has kThreads<Cipher>, kTables, and run<Cipher>(job, tables) for the block's threads.
template <class Cipher, class Schedule, bool kShared, unsigned kThreads>
__global__ void __launch_bounds__(kThreads) stream_a_block(const Job job, Word* global) {
  Schedule::template run<Cipher>(job, block_tables<Cipher, kShared>(global, Schedule::kTables));
}

template <class For128, class For256 = For128>
class BlockVariant : public ladder::Variant<Problem> {
 public:
  void prepare() override {
    const std::size_t words =
        is_hc256 ? block_words<Hc256>(For256::kTables) : block_words<Hc128>(For128::kTables);
    if (!shared_tables) global_ = {streams * words * sizeof(Word), ladder::Memory::Device};
  }

  void run(cudaStream_t stream) override {
    is_hc256 ? start<Hc256, For256>(stream) : start<Hc128, For128>(stream);
  }

 private:
  template <class Cipher, class Schedule>
  void start(cudaStream_t stream) const {
    constexpr unsigned kThreads = Schedule::template kThreads<Cipher>;
    const ladder::Grid grid{static_cast<unsigned>(streams), kThreads,
                            shared_tables * block_words<Cipher>(Schedule::kTables) * sizeof(Word)};
    ladder::launch(shared_tables ? stream_a_block<Cipher, Schedule, true, kThreads>
                                 : stream_a_block<Cipher, Schedule, false, kThreads>,
                   grid, stream, job(), global_.data<Word>());
  }

  ladder::Allocation global_;
};

}  // namespace hc
