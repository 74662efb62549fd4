// A ring of pinned buffers: for a message that is not pinned, and may be larger than the GPU.
//
// Only the keystream passes through the ring, so the XOR itself moves the data and nothing is
// staged. Each host thread has a stream and two slots: it applies one while the other fills.
// Pinned and device memory stay at 2 MiB a thread, whatever the size of the message.
// Parent: 03_host_xor
#include <deque>

#include "transfer/cursor.hpp"
#include "transfer/keystream_only.hpp"

using namespace transfer;

struct Step : OnPageableMemory<KeystreamOnly> {
  // Large enough to pay for its three calls, small enough to stay in the last-level cache.
  static constexpr std::size_t kLargestSlot = 1 << 20, kSmallestSlot = 256 << 10;

  struct Slot {
    Byte *on_device, *on_host;
    Chunk chunk;
    ladder::Event filled;
  };
  struct Lane {
    ladder::Stream stream;
    Slot slots[2];
  };

  const std::size_t threads = std::min(
      {stream_count, std::size_t{ladder::core_count()}, ladder::divide_up(size, kSmallestSlot)});
  const std::size_t slot_bytes = std::clamp(share(4 * threads + 1), kSmallestSlot, kLargestSlot);
  ladder::Allocation device, pinned;
  std::deque<Lane> lanes;

  void prepare() override {
    prepare_zeros(slot_bytes);
    device = {2 * threads * slot_bytes, ladder::Memory::Device};
    pinned = {2 * threads * slot_bytes, ladder::Memory::Pinned};
    lanes.resize(threads);
    for (std::size_t i = 0; i < 2 * threads; ++i) {
      lanes[i / 2].slots[i % 2].on_device = device.data() + i * slot_bytes;
      lanes[i / 2].slots[i % 2].on_host = pinned.data() + i * slot_bytes;
    }
  }

  void run(cudaStream_t) override {
    Cursor cursor(size);
    ladder::on_threads(threads, [&](unsigned thread) {
      Lane& lane = lanes[thread];
      const auto refill = [&](Slot& slot) {
        if ((slot.chunk = cursor.take(slot_bytes)).bytes() == 0) return;
        enqueue_keystream(slot.chunk, slot.on_device, slot.on_host, lane.stream);
        slot.filled.record(lane.stream);
      };
      for (Slot& slot : lane.slots) refill(slot);
      for (unsigned turn = 0; lane.slots[turn].chunk.bytes() > 0; turn ^= 1) {
        Slot& slot = lane.slots[turn];
        slot.filled.wait();
        apply(slot.on_host, slot.chunk);
        refill(slot);
      }
    });
  }
};

LADDER_VARIANT(Step)
