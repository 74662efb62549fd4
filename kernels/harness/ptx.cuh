// PTX instructions that CUDA C++ has no function for, each with a host form for emulation.
#pragma once

#include "harness/cuda.hpp"

namespace ladder {

LADDER_INLINE void prefetch_to_l2([[maybe_unused]] const void* address) {
#ifndef LADDER_EMULATION
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

}  // namespace ladder
