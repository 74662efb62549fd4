// The kernel alone, on data that is already on the GPU.
//
// Not a way to encrypt host memory: it shows what the link takes away.
#include "transfer/problem.hpp"

struct Baseline : ladder::Variant<transfer::Problem> {
  ladder::Memory placement(ladder::Memory) const override { return ladder::Memory::Device; }

  std::vector<ladder::Demand> demands() const override { return {{"copy", work().amount}}; }

  void run(cudaStream_t stream) override {
    cipher->on_gpu(message.data(), result.data(), {0, size}, stream);
  }
};

LADDER_VARIANT(Baseline)
