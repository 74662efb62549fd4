#include "device/launch.cuh"
#include "harness/device_work.hpp"
#include "harness/memory.hpp"

namespace ladder {
namespace {

constexpr unsigned kThreads = 256;
// Waits are counted in cycles of a clock of about 2 GHz.
constexpr double kCyclesPerMillisecond = 2e6;

struct HoldFlags {
  int released, gave_up;
};

__global__ void fill(std::uint8_t* data, std::size_t bytes, std::uint64_t seed, Element element) {
  for (std::size_t i = global_thread_index(); i < divide_up(bytes, 8); i += grid_thread_count()) {
    fill_word(data, bytes, i, seed, element);
  }
}

// Backwards, so that it cannot trail a kernel that is still writing from the front.
__global__ void add_digest(const std::uint8_t* data, std::size_t bytes, std::uint64_t salt,
                           unsigned long long* total) {
  const std::size_t words = divide_up(bytes, 8);
  unsigned long long sum = 0;
#pragma unroll 4
  for (std::size_t i = global_thread_index(); i < words; i += grid_thread_count()) {
    sum += word_digest(data, bytes, words - 1 - i, salt);
  }
  for (int lanes = 16; lanes > 0; lanes /= 2) sum += __shfl_down_sync(~0u, sum, lanes);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void read_through(uint4* zeros, std::size_t count) {
  if (const std::size_t i = global_thread_index(); i < count) {
    // Never true, but the compiler cannot know, so the load stays.
    if (const uint4 v = zeros[i]; (v.x | v.y | v.z | v.w) != 0) zeros[i].x = 0;
  }
}

// Without flags, it waits out its time.
__global__ void wait_for_release([[maybe_unused]] volatile HoldFlags* flags,
                                 [[maybe_unused]] long long cycles) {
#ifndef LADDER_EMULATION
  for (const long long start = clock64(); clock64() - start < cycles;) {
    if (flags && flags->released) return;
  }
  if (!flags) return;
  flags->gave_up = 1;
  __threadfence_system();
#endif
}

volatile HoldFlags* hold_flags() {
  static const Allocation* flags = new Allocation(sizeof(HoldFlags), Memory::Pinned);
  return flags->data<volatile HoldFlags>();
}

// Enough blocks to fill the GPU, whose threads then loop over the words.
Grid grid_for(std::size_t bytes) {
  const std::size_t words = divide_up(bytes, 8), most = 16 * kThreads * multiprocessor_count();
  return cover(words < most ? words : most, kThreads);
}

}  // namespace

void fill_on_device(std::uint8_t* data, std::size_t bytes, std::uint64_t seed, Element element,
                    cudaStream_t stream) {
  launch(fill, grid_for(bytes), stream, data, bytes, seed, element);
}

void digest_on_device(const std::uint8_t* data, std::size_t bytes, std::uint64_t salt,
                      Digest* total, cudaStream_t stream) {
  launch(add_digest, grid_for(bytes), stream, data, bytes, salt,
         reinterpret_cast<unsigned long long*>(total));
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

void settle(cudaStream_t stream) {
  constexpr long long kCycles = 0.02 * kCyclesPerMillisecond;
  launch(wait_for_release, {1, 1}, stream, static_cast<volatile HoldFlags*>(nullptr), kCycles);
}

StreamHold::StreamHold(cudaStream_t stream, double patience_ms) {
  hold_flags()->released = 0;
  hold_flags()->gave_up = 0;
  const long long cycles = patience_ms * kCyclesPerMillisecond;
  launch(wait_for_release, {1, 1}, stream, hold_flags(), cycles);
}

StreamHold::~StreamHold() { hold_flags()->released = 1; }

bool StreamHold::gave_up() const { return hold_flags()->gave_up != 0; }

}  // namespace ladder
