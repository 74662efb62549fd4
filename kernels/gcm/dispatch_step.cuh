// The host side of a variant that calls gcm::run.
#pragma once

#include "gcm/gcm.hpp"
#include "gcm/step.cuh"

namespace gcm {

class DispatchStep : public GpuStep {
 public:
  // The limit of the kernel that the case gets. Table warps cache 27 of a block's lookups.
  std::vector<ladder::Demand> demands() const final {
    if (takes_hybrid(messages, size, allowed())) return GpuStep::demands();
    return {{"copy", work().amount}, {"lookups", blocks() * (16 * rounds() - 27)}};
  }

  void run(cudaStream_t stream) final { gcm::run(batch(), scratch.data(), stream, allowed()); }

 protected:
  virtual Features allowed() const { return features(); }
};

}  // namespace gcm
