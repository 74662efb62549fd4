// Long rows: collect several lines of each stream before writing them.
//
// Lone lines, a stream's length apart, each open another page of device memory. Consecutive ones
// share it, so expect device memory's throughput to rise. Longer rows leave room for fewer warps,
// and `ladder tune` finds the balance.
#include "rabbit/generator.cuh"
#include "rabbit/problem.hpp"
#include "streams/tiled.cuh"

using rabbit::Generator;

struct Step : ladder::Variant<rabbit::Problem> {
  void run(cudaStream_t stream) override {
    streams::launch_tiled<Generator, LADDER_ROW_BYTES, LADDER_WARPS>(job(), stream);
  }
};

LADDER_VARIANT(Step)
