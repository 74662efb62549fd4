// Plain: a thread for each byte.
#include "harness/launch.cuh"
#include "toy/problem.hpp"

__global__ void add(const toy::Byte* terms, toy::Byte* sums, std::size_t size, toy::Byte amount) {
  if (const std::size_t i = ladder::global_thread_index(); i < size) sums[i] = terms[i] + amount;
}

struct Step : ladder::Variant<toy::Problem> {
  void run(cudaStream_t stream) override {
    ladder::launch(add, ladder::cover(size, 32), stream, terms.data(), sums.data(), size, amount);
  }
};

LADDER_VARIANT(Step)
