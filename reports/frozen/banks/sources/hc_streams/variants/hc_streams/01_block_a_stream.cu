// A block a stream: 192 threads for HC-128 and 160 for HC-256, as in the paper.
//
// Its best single-stream kernels, with 128 keystream threads and the tables in global memory. Even
// a few streams now occupy many SMs, but three lanes of a block do nearly all of its work.
#include "hc/block_variant.cuh"
#include "hc/both_tables.cuh"
#include "hc/three_threads.cuh"
#include "hc/two_copies.cuh"

using namespace hc;

LADDER_VARIANT(
    BlockVariant<BothTables<ThreeThreads, LADDER_WRITERS>, TwoCopies<ThreeThreads, LADDER_WRITERS>>)
