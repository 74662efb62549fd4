// Without clmad: what the last step does under a toolkit before CUDA 13.3.
//
// Parent: 06_dispatch
#include "gcm/dispatch_step.cuh"

struct Experiment : gcm::DispatchStep {
  gcm::Features allowed() const override {
    gcm::Features fewer = features();
    fewer.clmad_is_fast = false;
    return fewer;
  }
};

LADDER_VARIANT(Experiment)
