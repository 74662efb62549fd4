// Streams on a GPU with one copy engine: kernels overlap the copies, but copies take turns.
//
// All copies go on one stream, the uploads first, so no copy waits long for a kernel. What
// 02_streams gains over this is the gain from a second copy engine.
//
// Parent: 02_streams
#include "transfer/round_trip.hpp"

using namespace transfer;

struct Experiment : OneRoundTrip {
  ladder::Stream kernels;
  std::deque<ladder::Event> uploaded, encrypted;

  void prepare() override {
    OneRoundTrip::prepare();
    uploaded.resize(stream_count);
    encrypted.resize(stream_count);
  }

  void run(cudaStream_t copies) override {
    const std::size_t bytes = share(stream_count);
    for (std::size_t i = 0, at = 0; at < size; ++i, at += bytes) {
      const Chunk chunk = chunk_at(at, bytes);
      ladder::timeline::upload(device.data() + at, message.data() + at, chunk.bytes(), copies);
      uploaded[i].record(copies);
      uploaded[i].hold(kernels);
      cipher->on_gpu(device.data() + at, device.data() + at, chunk, kernels);
      encrypted[i].record(kernels);
    }
    for (std::size_t i = 0, at = 0; at < size; ++i, at += bytes) {
      encrypted[i].hold(copies);
      ladder::timeline::download(result.data() + at, device.data() + at,
                                 chunk_at(at, bytes).bytes(), copies);
    }
  }
};

LADDER_VARIANT(Experiment)
