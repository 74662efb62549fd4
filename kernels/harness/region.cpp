#include "harness/region.hpp"

#include "harness/device_work.hpp"
#include "harness/threads.hpp"

namespace ladder {
namespace {

// Less than this stays on one thread, and so in the cache of the core that a small case runs on.
constexpr std::size_t kGrainBytes = 2 << 20;
constexpr std::size_t kChunkBytes = 32 << 20;

Digest* total_on_gpu() {
  static const Allocation* word = new Allocation(sizeof(Digest), Memory::Device);
  return word->data<Digest>();
}

template <Element kElement>
void fill_words(Region region, std::uint64_t seed, std::size_t begin, std::size_t end) {
  for (std::size_t i = begin; i < end; ++i) fill_word(region.data, region.bytes, i, seed, kElement);
}

}  // namespace

void set_bytes(Region region, std::uint8_t byte, cudaStream_t stream) {
  if (region.bytes == 0) return;
  if (region.is_on_gpu()) {
    return LADDER_CHECK(cudaMemsetAsync(region.data, byte, region.bytes, stream));
  }
  in_parallel(region.bytes, kGrainBytes, [&](std::size_t begin, std::size_t end) {
    memset(region.data + begin, byte, end - begin);
  });
}

void fill_random(Region region, std::uint64_t seed, Element element, cudaStream_t stream) {
  if (region.is_on_gpu()) return fill_on_device(region.data, region.bytes, seed, element, stream);
  in_parallel(divide_up(region.bytes, 8), kGrainBytes / 8, [=](std::size_t begin, std::size_t end) {
    if (element == Element::Bits) return fill_words<Element::Bits>(region, seed, begin, end);
    for (std::size_t i = begin; i < end; ++i)
      fill_word(region.data, region.bytes, i, seed, element);
  });
}

void copy_bytes(Region to, Region from, cudaStream_t stream) {
  if (to.bytes == 0) return;
  if (to.is_on_gpu() || from.is_on_gpu()) {
    return LADDER_CHECK(cudaMemcpyAsync(to.data, from.data, to.bytes, cudaMemcpyDefault, stream));
  }
  in_parallel(to.bytes, kGrainBytes, [&](std::size_t begin, std::size_t end) {
    memcpy(to.data + begin, from.data + begin, end - begin);
  });
}

void copy_now(Region to, Region from) {
  copy_bytes(to, from);
  if (to.is_on_gpu() || from.is_on_gpu()) LADDER_CHECK(cudaStreamSynchronize(nullptr));
}

void DigestSum::begin_on_gpu() {
  if (std::exchange(is_on_gpu_, true)) return;
  LADDER_CHECK(cudaMemsetAsync(total_on_gpu(), 0, sizeof(Digest), stream_));
}

void DigestSum::add(Region region, std::uint64_t salt) {
  if (region.is_on_gpu()) {
    begin_on_gpu();
    return digest_on_device(region.data, region.bytes, salt, total_on_gpu(), stream_);
  }
  std::atomic<Digest> total{0};
  in_parallel(divide_up(region.bytes, 8), kGrainBytes / 8, [&](std::size_t begin, std::size_t end) {
    Digest sum = 0;
    for (std::size_t i = begin; i < end; ++i)
      sum += word_digest(region.data, region.bytes, i, salt);
    total += sum;
  });
  on_host_ += total;
}

Digest DigestSum::total() const {
  Digest on_gpu = 0;
  if (is_on_gpu_) {
    LADDER_CHECK(
        cudaMemcpyAsync(&on_gpu, total_on_gpu(), sizeof on_gpu, cudaMemcpyDefault, stream_));
    LADDER_CHECK(cudaStreamSynchronize(stream_));
  }
  return on_host_ + on_gpu;
}

Digest digest(Region region, std::uint64_t salt) {
  DigestSum sum;
  sum.add(region, salt);
  return sum.total();
}

Region chunk_at(Region region, std::size_t offset, std::size_t unit) {
  const std::size_t rest = region.bytes - offset, most = kChunkBytes / unit * unit;
  if (!region.is_on_gpu()) return {region.data + offset, rest};
  static const Allocation* staging = new Allocation(kChunkBytes, Memory::Pinned);
  const Region chunk{staging->data(), rest < most ? rest : most, Memory::Pinned};
  copy_now(chunk, {region.data + offset, chunk.bytes, region.memory});
  return chunk;
}

}  // namespace ladder
