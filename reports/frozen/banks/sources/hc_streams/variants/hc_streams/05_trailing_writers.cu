// Trailing writers: the keystream follows one chunk behind the update, instead of waiting its turn.
//
// In step 04 the writers idle during the update, and the updater during the keystream. Within a
// pass both only read the other table, so they can overlap. Expect fewer stalls at barriers, and
// the writers' bank conflicts to delay the updater.
#include "hc/trailing_writers.cuh"

#include "hc/problem.hpp"

using namespace hc;

struct Step : ladder::Variant<Problem> {
  std::vector<ladder::Demand> demands() const override { return demands_in_waves(); }

  void run(cudaStream_t stream) override {
    // An SM holds 56 streams of HC-128, which need two updaters. HC-256 needs one, and three
    // writers leave it a scheduler to itself.
    if (is_hc256) {
      launch_trailing_writers<Hc256, /*kWriters=*/3, /*kResident=*/1>(job(), stream);
    } else {
      launch_trailing_writers<Hc128, /*kWriters=*/7, /*kResident=*/2>(job(), stream);
    }
  }
};

LADDER_VARIANT(Step)
