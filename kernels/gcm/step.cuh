// The host side of the steps.
#pragma once

#include "gcm/features.cuh"
#include "gcm/hybrid.hpp"
#include "gcm/problem.hpp"
#include "gcm/set_up.hpp"

namespace gcm {

class GpuStep : public ladder::Variant<Problem> {
 public:
  void prepare() override { scratch = {Secrets::bytes(messages), ladder::Memory::Device}; }

  std::vector<ladder::Demand> demands() const override {
    return {{"copy", work().amount}, {"issue", blocks() * hybrid_instructions(rounds())}};
  }

 protected:
  double blocks() const { return work().amount / kBlockBytes; }
  int rounds() const { return parameters.integer("key_bits") / 32 + 6; }
  Secrets secrets() const { return {scratch.data(), messages}; }

  static Features features() { return Features::detect(); }
  static std::string lack_of_shared_memory() {
    if (features().shared_bytes >= kHybridLeastSharedBytes) return "";
    return "needs " + std::to_string(kHybridLeastSharedBytes >> 10) +
           " KiB of shared memory for one block";
  }

  ladder::Allocation scratch;
};

// The hybrid CTR of the study aes, and GHASH in a pass of its own.
class TwoPasses : public GpuStep {
 public:
  std::string skip() const override { return lack_of_shared_memory(); }

  void run(cudaStream_t stream) final {
    launch_set_up(batch(), secrets(), stream);
    if (direction == Direction::Open) launch_hash(stream);
    launch_hybrid(batch(), secrets(), Fused::No, features().shared_bytes, stream);
    if (direction == Direction::Seal) launch_hash(stream);
    launch_conclude(batch(), secrets(), stream);
  }

 protected:
  virtual void launch_hash(cudaStream_t stream) const = 0;
};

}  // namespace gcm
