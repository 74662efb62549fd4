// Three lanes in registers: the paper's three threads, passing words by shuffle.
//
// A lone thread pays a whole warp's issue time for each instruction. Three lanes share that cost,
// and exchange only words that are not needed for three rounds. What remains is the latency of the
// cipher's own chain.
#include "hc/block_variant.cuh"
#include "hc/both_tables.cuh"
#include "hc/three_lanes.cuh"
#include "hc/two_copies.cuh"

using namespace hc;

LADDER_VARIANT(
    BlockVariant<BothTables<ThreeLanes, LADDER_WRITERS>, TwoCopies<ThreeLanes, LADDER_WRITERS>>)
