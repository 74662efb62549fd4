// Update in registers: one thread with a window, in place of three that talk through memory.
//
// The paper's three threads wait for a store and a load between any two rounds. One thread finds
// the same three independent words in its own instruction stream, and never waits for its table.
// The keystream still overlaps, and HC-128 still updates both tables at once.
#include "hc/block_variant.cuh"
#include "hc/both_tables.cuh"
#include "hc/one_thread.cuh"
#include "hc/two_copies.cuh"

using namespace hc;

LADDER_VARIANT(BlockVariant<BothTables<OneThread, 256>, TwoCopies<OneThread, 256>>)
