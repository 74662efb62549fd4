// Counter caching: reuse the lookups that consecutive counters share.
//
// Between a thread's blocks only one byte of the counter changes, so rounds 1 and 2 need 5 lookups
// instead of 32: 133 for an AES-128 block instead of 160. The shared-memory pipe is the limit, so
// expect the rate to rise by that ratio.
#include "aes/cached_ctr.cuh"
#include "aes/table_variant.hpp"

using namespace aes;

struct Step : TableVariant<PermutedTables::kBytes> {
  std::string skip() const override {
    return mode == Mode::Ctr ? TableVariant::skip() : "ECB has no counter to cache";
  }

  void run(cudaStream_t stream) override { launch_cached_ctr(job(), stream); }
};

LADDER_VARIANT(Step)
