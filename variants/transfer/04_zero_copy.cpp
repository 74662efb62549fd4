// Zero copy: the kernel reads and writes the pinned buffers across the link.
//
// One launch, no copies, no device memory and no use for `streams`. Both directions are busy from
// the start, so expect it to win on small messages, where each call counts.
// Parent: 02_streams
#include "transfer/problem.hpp"

struct Step : ladder::Variant<transfer::Problem> {
  // "pcie-both" is the rate of the two copy engines, which this step does not use.
  std::vector<ladder::Demand> demands() const override {
    return {{"pcie-up", work().amount}, {"pcie-down", work().amount}};
  }

  void run(cudaStream_t stream) override {
    cipher->on_gpu(message.data(), result.data(), {0, size}, stream);
  }
};

LADDER_VARIANT(Step)
