// The host side of a step that has a thread for each 64-byte block.
#pragma once

#include "device/launch.cuh"
#include "salsa20/problem.hpp"

namespace salsa20 {

using Kernel = void (*)(Job);

template <unsigned kThreads, Kernel k8, Kernel k12, Kernel k20>
struct BlockVariant : ladder::Variant<Problem> {
  void run(cudaStream_t stream) override {
    const Kernel kernel = job().rounds == 8 ? k8 : job().rounds == 12 ? k12 : k20;
    ladder::launch(kernel, ladder::cover(job().blocks(), kThreads), stream, job());
  }
};

}  // namespace salsa20
