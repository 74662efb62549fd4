// Warp-wide keystream: a lane updates each stream, then all 32 lanes produce its keystream.
//
// The paper's split of a pass, inside one warp. The idle lanes take over the lookups, and stores
// become coalesced. The tables leave room for few warps on an SM, so expect no unit to be full.
#include "hc/problem.hpp"
#include "hc/warp_keystream.cuh"

struct Step : ladder::Variant<hc::Problem> {
  std::vector<ladder::Demand> demands() const override { return demands_in_waves(); }

  void run(cudaStream_t stream) override {
    hc::with_cipher(
        is_hc256, [&](auto cipher) { hc::launch_warp_keystream<decltype(cipher)>(job(), stream); });
  }
};

LADDER_VARIANT(Step)
