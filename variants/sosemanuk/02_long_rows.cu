// Long rows: a warp collects lines of each stream in shared memory, then writes them together.
//
// Each store now covers four whole lines. That leaves the two lookups a word, each
// scattered over eight lines of L1: expect L1 to be the busiest unit, and long-scoreboard stalls.
#include "sosemanuk/generator.cuh"
#include "sosemanuk/problem.hpp"
#include "streams/tiled.cuh"

using Generator = sosemanuk::Generator<streams::GlobalTables>;

struct Step : ladder::Variant<sosemanuk::Problem> {
  void run(cudaStream_t stream) override {
    streams::launch_tiled<Generator, LADDER_ROW_BYTES, LADDER_WARPS>(job(), stream);
  }
};

LADDER_VARIANT(Step)
