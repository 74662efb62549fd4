// Keystream only: download it, and XOR on host threads as the chunks arrive.
//
// The publication's last step, which halves the traffic on the link. It gave each stream one host
// thread. On today's link that thread would still be at the last chunk long after it had arrived,
// so here all cores share each chunk. The keystream lands in the output buffer.
#include <deque>

#include "transfer/cursor.hpp"
#include "transfer/keystream_only.hpp"

using namespace transfer;

struct Step : KeystreamOnly {
  static constexpr std::size_t kPieceBytes = 128 << 10;

  ladder::Allocation device;
  std::deque<ladder::Stream> streams;
  std::deque<ladder::Event> arrived;

  void prepare() override {
    prepare_zeros(share(stream_count));
    device = {size, ladder::Memory::Device};
    streams.resize(stream_count);
    arrived.resize(stream_count);
  }

  void run(cudaStream_t) override {
    const std::size_t bytes = share(stream_count);
    for (std::size_t i = 0, at = 0; at < size; ++i, at += bytes) {
      enqueue_keystream(chunk_at(at, bytes), device.data() + at, result.data() + at, streams[i]);
      arrived[i].record(streams[i]);
    }
    Cursor cursor(size);
    const std::size_t pieces = ladder::divide_up(size, kPieceBytes);
    ladder::on_threads(std::min<std::size_t>(pieces, ladder::core_count()), [&](unsigned) {
      std::size_t awaited = 0;
      for (Chunk piece; (piece = cursor.take(kPieceBytes)).bytes() > 0;) {
        awaited = std::max(awaited, piece.begin / bytes);
        while (awaited * bytes < piece.end) arrived[awaited++].wait();
        apply(result.data() + piece.begin, piece);
      }
    });
  }
};

LADDER_VARIANT(Step)
