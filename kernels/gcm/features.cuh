// What the GPU and the toolkit offer for GHASH.
#pragma once

#include <algorithm>

#include "harness/cuda.hpp"

#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1303
#define GCM_TOOLKIT_HAS_CLMAD 1
#else
#define GCM_TOOLKIT_HAS_CLMAD 0
#endif

namespace gcm {

struct Features {
  // clmad runs on the FP64 pipe, which only data-centre GPUs have at full width. Blackwell runs
  // one-bit mma as a routine of eight-bit ones.
  bool clmad_is_fast, bit_mma_is_fast;
  std::size_t shared_bytes;  // for one block

  // The emulation stands for an H100.
  static Features detect() {
#ifdef LADDER_EMULATION
    return {true, true, ladder::max_shared_bytes_per_block()};
#else
    static const Features found = [] {
      int major = 0, minor = 0;
      LADDER_CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
      LADDER_CHECK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
      const int arch = 100 * major + 10 * minor;
      int built = 0;  // the newest code that this GPU can run
      for (const int each : {__CUDA_ARCH_LIST__}) {
        if (each <= arch) built = std::max(built, each);
      }
      const bool bit_mma = built >= 800, clmad = bit_mma && GCM_TOOLKIT_HAS_CLMAD;
      const bool wide_fp64 = arch == 800 || arch == 900 || arch == 1000;
      return Features{clmad && wide_fp64, bit_mma && arch < 1000,
                      ladder::max_shared_bytes_per_block()};
    }();
    return found;
#endif
  }
};

}  // namespace gcm
