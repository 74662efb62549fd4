// Multi-copy S-boxes: two copies of P and Q, so that update and keystream overlap.
//
// One warp updates a table into its other copy while the rest produce the previous pass's
// keystream. The update is by far the longer of the two, so expect a small gain.
//
// The paper gives HC-256 1024 keystream threads besides that warp, which no block can hold. Here
// 512 threads produce two words each.
#include "hc/block_variant.cuh"
#include "hc/three_threads.cuh"
#include "hc/two_copies.cuh"

LADDER_VARIANT(hc::BlockVariant<hc::TwoCopies<hc::ThreeThreads, 512>>)
