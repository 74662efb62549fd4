#include "harness/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace ladder {
namespace {

constexpr std::size_t kPageBytes = 4096;
constexpr std::size_t kHugePageBytes = 2 << 20;
constexpr std::size_t kMostSpares = 64;

struct Spare {
  void* data;
  std::size_t capacity;
  Memory memory;
};

// Never destroyed: at exit the CUDA runtime may already be gone.
std::vector<Spare>& spares = *new std::vector<Spare>;
bool reuse = true;

void* obtain(std::size_t bytes, Memory memory) {
  void* data = nullptr;
  if (memory == Memory::Pageable) {
    const bool huge = bytes >= kHugePageBytes;
    if (posix_memalign(&data, huge ? kHugePageBytes : kPageBytes, bytes) != 0) return nullptr;
    if (huge) madvise(data, bytes, MADV_HUGEPAGE);
    return data;
  }
  const cudaError_t result = memory == Memory::Device
                                 ? cudaMalloc(&data, bytes)
                                 : cudaHostAlloc(&data, bytes, cudaHostAllocMapped);
  if (result == cudaErrorMemoryAllocation) return nullptr;
  check(result, "allocating");
  return data;
}

void give_back(void* data, Memory memory) {
  if (memory == Memory::Pageable) {
    std::free(data);
  } else {
    static_cast<void>(memory == Memory::Device ? cudaFree(data) : cudaFreeHost(data));
  }
}

std::string shortage(std::size_t bytes, Memory memory) {
  const std::string amount = std::to_string(bytes) + " bytes";
  if (memory == Memory::Pinned) {
    return "cannot pin " + amount + " of host memory: use a smaller size, or raise `ulimit -l`";
  }
  return "cannot allocate " + amount + (memory == Memory::Device ? " on the GPU" : " on the host") +
         ": use a smaller size, or end other programs";
}

std::size_t read_number(const char* path, const char* format, std::size_t otherwise) {
  std::FILE* file = std::fopen(path, "r");
  if (file == nullptr) return otherwise;
  std::size_t number = otherwise;
  for (char line[256]; std::fgets(line, sizeof line, file);) {
    if (std::sscanf(line, format, &number) == 1) break;
  }
  std::fclose(file);
  return number;
}

}  // namespace

Allocation::Allocation(std::size_t bytes, Memory memory)
    : capacity_(std::max<std::size_t>(bytes, 1)), memory_(memory) {
  // A small allocation neither takes a large spare, nor has them all freed.
  const bool is_small = capacity_ < kHugePageBytes;
  auto best = spares.end();
  for (auto spare = spares.begin(); spare != spares.end(); ++spare) {
    const bool fits = spare->memory == memory && spare->capacity >= capacity_ &&
                      (!is_small || spare->capacity < kHugePageBytes);
    if (fits && (best == spares.end() || spare->capacity < best->capacity)) best = spare;
  }
  if (best != spares.end()) {
    data_ = best->data;
    capacity_ = best->capacity;
    spares.erase(best);
    return;
  }
  if (memory != Memory::Device && (!is_small || spares.size() > kMostSpares)) {
    for (const Spare& spare : spares) give_back(spare.data, spare.memory);
    spares.clear();
  }
  data_ = obtain(capacity_, memory);
  if (data_ == nullptr) throw std::runtime_error(shortage(bytes, memory));
}

Allocation& Allocation::operator=(Allocation&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(capacity_, other.capacity_);
  std::swap(memory_, other.memory_);
  return *this;
}

Allocation::~Allocation() {
  if (data_ == nullptr) return;
  if (reuse && memory_ != Memory::Device) {
    spares.push_back({data_, capacity_, memory_});
  } else {
    give_back(data_, memory_);
  }
}

void stop_reusing_memory() { reuse = false; }

std::size_t available_device_bytes() {
  std::size_t free = 0, total = 0;
  LADDER_CHECK(cudaMemGetInfo(&free, &total));
  return free;
}

std::size_t available_host_bytes() {
  std::size_t bytes = read_number("/proc/meminfo", "MemAvailable: %zu", SIZE_MAX >> 11) << 10;
  for (const Spare& spare : spares) bytes += spare.capacity;
  return std::min(bytes, read_number("/sys/fs/cgroup/memory.max", "%zu", SIZE_MAX));
}

}  // namespace ladder
