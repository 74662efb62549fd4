// A loop on one core.
#include "toy/problem.hpp"

struct Baseline : ladder::CpuVariant<toy::Problem> {
  void run(cudaStream_t) override {
    for (std::size_t i = 0; i < size; ++i) sums.data()[i] = terms.data()[i] + amount;
    // Tests plant faults here.
  }
};

LADDER_VARIANT(Baseline)
