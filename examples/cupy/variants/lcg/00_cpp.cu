// From C++: nvcc compiles the kernel, and the runtime launches it.
#include "lcg/advance.cuh"
#include "lcg/problem.hpp"

struct Step : ladder::Variant<Lcg> {
  void run(cudaStream_t stream) override {
    advance<<<(n + 255) / 256, 256, 0, stream>>>(seeds.data(), states.data(), n, steps, multiplier);
  }
};
LADDER_VARIANT(Step)
