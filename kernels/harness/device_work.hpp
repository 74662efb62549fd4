// The harness's own kernels.
#pragma once

#include "harness/digest.hpp"
#include "harness/random.hpp"

namespace ladder {

void fill_on_device(std::uint8_t* data, std::size_t bytes, std::uint64_t seed, Element element,
                    cudaStream_t stream = nullptr);

// Adds to `total`, which is on the device.
void digest_on_device(const std::uint8_t* data, std::size_t bytes, std::uint64_t salt,
                      Digest* total, cudaStream_t stream);

// Evicts L2 by reading twice its size. Writing would leave dirty lines for the next kernel to pay.
void flush_l2(cudaStream_t stream);

// Idles for some microseconds, so that the memory traffic of earlier work has ended.
void settle(cudaStream_t stream);

// Holds a stream back during its own lifetime, which keeps launch latency out of event times. It
// gives up after a while, so a `run` that waits for its stream cannot hang.
class StreamHold {
 public:
  StreamHold(cudaStream_t stream, double patience_ms);
  StreamHold(const StreamHold&) = delete;
  ~StreamHold();

  bool gave_up() const;
};

// As first released, for programs that drive the harness themselves: see released.cpp.
void close_gate(cudaStream_t stream);
void open_gate();

}  // namespace ladder
