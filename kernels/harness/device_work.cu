#include "device/launch.cuh"
#include "harness/device_work.hpp"
#include "harness/memory.hpp"

namespace ladder {
namespace {

constexpr unsigned kThreads = 256;

__global__ void fill(std::uint8_t* data, std::size_t bytes, std::uint64_t seed, Element element) {
  if (const std::size_t i = global_thread_index(); i < divide_up(bytes, 8)) {
    fill_word(data, bytes, i, seed, element);
  }
}

__global__ void read_through(uint4* zeros, std::size_t count) {
  if (const std::size_t i = global_thread_index(); i < count) {
    // Never true, but the compiler cannot know, so the load stays.
    if (const uint4 v = zeros[i]; (v.x | v.y | v.z | v.w) != 0) zeros[i].x = 0;
  }
}

__global__ void wait_until_open([[maybe_unused]] const volatile int* open) {
#ifndef LADDER_EMULATION
  constexpr long long kPatienceCycles = 10'000'000;
  for (const long long start = clock64(); !*open && clock64() - start < kPatienceCycles;) {
  }
#endif
}

volatile int* gate() {
  static const Allocation* flag = new Allocation(sizeof(int), Memory::Pinned);
  return flag->data<volatile int>();
}

}  // namespace

void fill_on_device(std::uint8_t* data, std::size_t bytes, std::uint64_t seed, Element element) {
  launch(fill, cover(divide_up(bytes, 8), kThreads), nullptr, data, bytes, seed, element);
}

void flush_l2(cudaStream_t stream) {
  const std::size_t count = 2 * l2_cache_bytes() / sizeof(uint4);
  static uint4* const zeros = [count] {
    uint4* data = (new Allocation(count * sizeof(uint4), Memory::Device))->data<uint4>();
    LADDER_CHECK(cudaMemset(data, 0, count * sizeof(uint4)));
    return data;
  }();
  launch(read_through, cover(count, kThreads), stream, zeros, count);
}

void close_gate(cudaStream_t stream) {
  *gate() = 0;
  launch(wait_until_open, {1, 1}, stream, gate());
}

void open_gate() { *gate() = 1; }

}  // namespace ladder
