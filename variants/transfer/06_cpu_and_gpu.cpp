// CPU and GPU together: both draw chunks from one cursor, so no split needs guessing.
//
// Round trips cost the cores nothing, so their rate adds to the link's. One thread keeps a few in
// flight, and like the others encrypts small pieces in between. Host memory is the limit.
// Parent: 02_streams
#include "transfer/cursor.hpp"
#include "transfer/round_trip.hpp"

using namespace transfer;

struct Step : RoundTrips {
  // Four in flight keep both copy engines busy; more would only lengthen the wait at the end.
  static constexpr std::size_t kMostInFlight = 4;
  static constexpr std::size_t kLargestChunk = 8 << 20, kSmallestChunk = 512 << 10;
  static constexpr std::size_t kPieceBytes = 64 << 10;

  struct Slot {
    ladder::Stream stream;
    ladder::Event returned;
  };

  ladder::Allocation device;
  std::deque<Slot> slots;

  std::vector<ladder::Demand> demands() const override { return {{"host-copy", work().amount}}; }

  void prepare() override {
    slots.resize(std::min(stream_count, kMostInFlight));
    device = {slots.size() * kLargestChunk, ladder::Memory::Device};
  }

  // Chunks shrink towards the end, so that the GPU finishes when the cores do.
  void feed_gpu(Cursor& cursor) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const std::size_t bytes = cursor.remaining() / (2 * kMostInFlight) / kAlignment * kAlignment;
      if (bytes < kSmallestChunk || !slots[i].returned.has_happened()) continue;
      const Chunk chunk = cursor.take(std::min(bytes, kLargestChunk));
      enqueue_round_trip(chunk, device.data() + i * kLargestChunk, slots[i].stream);
      slots[i].returned.record(slots[i].stream);
    }
  }

  void run(cudaStream_t) override {
    Cursor cursor(size);
    const std::size_t pieces = ladder::divide_up(size, kPieceBytes);
    ladder::on_threads(std::min<std::size_t>(pieces, ladder::core_count()), [&](unsigned thread) {
      while (cursor.remaining() > 0) {
        if (thread == 0) feed_gpu(cursor);
        // Longer pieces suit the prefetcher, but the feeding thread must look up often.
        const bool far_to_go = thread > 0 && cursor.remaining() > 4 * kLargestChunk;
        const Chunk piece = cursor.take(far_to_go ? 8 * kPieceBytes : kPieceBytes);
        if (piece.bytes() > 0) cipher->by_library(message.data(), result.data(), piece);
      }
    });
  }
};

LADDER_VARIANT(Step)
