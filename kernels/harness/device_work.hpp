// The harness's own kernels.
#pragma once

#include "harness/random.hpp"

namespace ladder {

void fill_on_device(std::uint8_t* data, std::size_t bytes, std::uint64_t seed, Element element);

// Evicts L2 by reading twice its size. Writing would leave dirty lines for the next kernel to pay.
void flush_l2(cudaStream_t stream);

// Holds a stream back while work is enqueued behind it, which keeps launch latency out of event
// times. It gives way after a few milliseconds, so a `run` that waits for its stream cannot hang.
void close_gate(cudaStream_t stream);
void open_gate();

}  // namespace ladder
