// Streams, with the pinning timed: for a program that encrypts each buffer only once.
//
// The only variant whose figures include pinning and unpinning the two buffers.
#include "harness/pinned_range.hpp"
#include "transfer/round_trip.hpp"

using namespace transfer;

struct Baseline : OnPageableMemory<OverlappedRoundTrips> {
  void run(cudaStream_t stream) override {
    const ladder::PinnedRange in(message.data(), size), out(result.data(), size);
    OverlappedRoundTrips::run(stream);
    LADDER_CHECK(cudaDeviceSynchronize());
  }
};

LADDER_VARIANT(Baseline)
