// The host side of a variant that calls gcm::run.
#pragma once

#include "aes/lookups.hpp"
#include "gcm/gcm.hpp"
#include "gcm/step.cuh"

namespace gcm {

class DispatchStep : public GpuStep {
 public:
  // The limit of the kernel that the case gets.
  std::vector<ladder::Demand> demands() const final {
    if (takes_hybrid(messages, size, allowed())) return GpuStep::demands();
    return {{"copy", work().amount},
            {"lookups", blocks() * aes::lookups_per_block(aes::Mode::Ctr, rounds())}};
  }

  void run(cudaStream_t stream) final { gcm::run(batch(), scratch.data(), stream, allowed()); }

 protected:
  virtual Features allowed() const { return features(); }
};

}  // namespace gcm
