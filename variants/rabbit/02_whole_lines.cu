// Whole lines: a warp collects 128 bytes of each stream in shared memory, and writes them at once.
//
// Eight lanes store one stream's line, so L2 gets half as many sectors in an eighth of the
// requests. Expect device memory to become the busiest unit, and no bank conflicts.
#include "rabbit/generator.cuh"
#include "rabbit/problem.hpp"
#include "streams/tiled.cuh"

using rabbit::Generator;

struct Step : ladder::Variant<rabbit::Problem> {
  void run(cudaStream_t stream) override {
    streams::launch_tiled<Generator, streams::kLineBytes, 16>(job(), stream);
  }
};

LADDER_VARIANT(Step)
