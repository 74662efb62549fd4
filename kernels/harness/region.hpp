// Fills, copies and reads memory, wherever it is.
#pragma once

#include "harness/buffer.hpp"
#include "harness/digest.hpp"

namespace ladder {

struct Region {
  std::uint8_t* data;
  std::size_t bytes;
  Memory memory = Memory::Pageable;

  // Emulated device memory is the host's, and a plain loop is far quicker than an emulated kernel.
  bool is_on_gpu() const { return memory == Memory::Device && !kEmulated; }
};

inline Region data_of(const Buffer& buffer) { return {buffer.data, buffer.bytes, buffer.memory}; }

// On the GPU these three are enqueued on `stream`. On the host they act at once.
void set_bytes(Region region, std::uint8_t byte, cudaStream_t stream = nullptr);
void fill_random(Region region, std::uint64_t seed, Element element, cudaStream_t stream = nullptr);
void copy_bytes(Region to, Region from, cudaStream_t stream = nullptr);

// copy_bytes, and waits for it.
void copy_now(Region to, Region from);

// Whether a region on the host is that byte throughout.
inline bool holds_only(Region region, std::uint8_t byte) {
  return region.bytes == 0 ||
         (region.data[0] == byte && memcmp(region.data, region.data + 1, region.bytes - 1) == 0);
}

// Sums the digests of regions, which are aligned to 8 bytes. Those on the GPU are read in the order
// of `stream`.
class DigestSum {
 public:
  explicit DigestSum(cudaStream_t stream = nullptr) : stream_(stream) {}

  // Clears the GPU's word ahead of the first `add`, which then enqueues nothing but its kernel.
  void begin_on_gpu();
  void add(Region region, std::uint64_t salt);
  // Waits for the stream. Sums on the GPU share one word, so take one's total before the next.
  Digest total() const;

 private:
  cudaStream_t stream_;
  Digest on_host_ = 0;
  bool is_on_gpu_ = false;
};

Digest digest(Region region, std::uint64_t salt = 0);

// The host's view of the chunk that starts at `offset`, valid until the next call. A chunk's size
// is a multiple of `unit`.
Region chunk_at(Region region, std::size_t offset, std::size_t unit = 1);

// Calls `visit(chunk, offset)` from the region's start to its end.
template <class Visit>
void for_each_chunk(Region region, std::size_t unit, Visit visit) {
  for (std::size_t offset = 0; offset < region.bytes;) {
    const Region chunk = chunk_at(region, offset, unit);
    visit(chunk, offset);
    offset += chunk.bytes;
  }
}

}  // namespace ladder
