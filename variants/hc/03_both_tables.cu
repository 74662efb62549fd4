// P and Q at once, with two more buffers for Q.
//
// HC-128's two updates do not read each other, so a warp does each, and the rate should double.
// HC-256's update looks up the other table, which must be complete first.
//
// The paper splits its 1024 keystream threads and two warps over two blocks, which could not share
// the tables. Here one block has the two warps, and 512 threads that produce two words each.
#include "hc/block_variant.cuh"
#include "hc/both_tables.cuh"
#include "hc/three_threads.cuh"

using namespace hc;

struct Step : BlockVariant<BothTables<ThreeThreads, 512>> {
  std::string skip() const override {
    return is_hc256 ? "HC-256's update of one table reads the other, so they cannot run at once"
                    : "";
  }
};

LADDER_VARIANT(Step)
