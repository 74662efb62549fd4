// Writer warps: one warp updates all of a block's streams, and several write their keystream.
//
// A lone warp spends most of a pass waiting for its own lookups. More warps of step 03's kind would
// each repeat the update, with still fewer lanes. Here only the keystream gets more warps, and
// blocks take turns at the pipes. Expect the shared-memory pipe to be busier, and the writers to
// wait at the barrier.
#include "hc/writer_warps.cuh"

#include "hc/problem.hpp"

struct Step : ladder::Variant<hc::Problem> {
  std::vector<ladder::Demand> demands() const override { return demands_in_waves(); }

  void run(cudaStream_t stream) override {
    hc::with_cipher(is_hc256, [&](auto cipher) {
      hc::launch_writer_warps<decltype(cipher), LADDER_WARPS>(job(), LADDER_RESIDENT, stream);
    });
  }
};

LADDER_VARIANT(Step)
