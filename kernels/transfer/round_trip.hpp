// Steps that send the message to the GPU and back.
#pragma once

#include <deque>

#include "harness/stream.hpp"
#include "harness/timeline.hpp"
#include "transfer/problem.hpp"

namespace transfer {

class RoundTrips : public ladder::Variant<Problem> {
 protected:
  void enqueue_round_trip(Chunk chunk, Byte* on_device, cudaStream_t stream) const {
    ladder::timeline::upload(on_device, message.data() + chunk.begin, chunk.bytes(), stream);
    cipher->on_gpu(on_device, on_device, chunk, stream);
    ladder::timeline::download(result.data() + chunk.begin, on_device, chunk.bytes(), stream);
  }
};

// The whole message at once: upload, kernel, download.
class OneRoundTrip : public RoundTrips {
 public:
  void prepare() override { device = {size, ladder::Memory::Device}; }
  void run(cudaStream_t stream) override { enqueue_round_trip({0, size}, device.data(), stream); }

 protected:
  ladder::Allocation device;
};

// An equal chunk on each stream.
class OverlappedRoundTrips : public OneRoundTrip {
 public:
  void prepare() override {
    OneRoundTrip::prepare();
    streams.resize(stream_count);
  }

  void run(cudaStream_t) override {
    const std::size_t bytes = share(stream_count);
    for (std::size_t i = 0; i * bytes < size; ++i) {
      enqueue_round_trip(chunk_at(i * bytes, bytes), device.data() + i * bytes, streams[i]);
    }
  }

 private:
  std::deque<ladder::Stream> streams;
};

}  // namespace transfer
