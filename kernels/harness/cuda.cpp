#include "harness/cuda.hpp"

#include <map>
#include <mutex>
#include <stdexcept>
#include <string>

#include "harness/case.hpp"

namespace ladder {
namespace {

template <cudaDeviceAttr kAttribute>
int attribute() {
  static const int cached = [] {
    int value = 0;
    LADDER_CHECK(cudaDeviceGetAttribute(&value, kAttribute, 0));
    return value;
  }();
  return cached;
}

}  // namespace

void check(cudaError_t result, const char* what) {
  if (result == cudaSuccess) return;
  throw std::runtime_error(std::string(what) + ": " + cudaGetErrorString(result));
}

unsigned multiprocessor_count() { return attribute<cudaDevAttrMultiProcessorCount>(); }

std::size_t max_shared_bytes_per_block() {
  return attribute<cudaDevAttrMaxSharedMemoryPerBlockOptin>();
}

void allow_shared_bytes(const void* kernel, std::size_t bytes) {
  static std::map<const void*, std::size_t> allowed;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (allowed[kernel] >= bytes) return;
  if (bytes > max_shared_bytes_per_block()) {
    throw InvalidCase("a kernel needs " + std::to_string(divide_up(bytes, 1024)) +
                      " KiB of shared memory for one block, and this GPU allows " +
                      std::to_string(max_shared_bytes_per_block() >> 10));
  }
  LADDER_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(bytes)));
  allowed[kernel] = bytes;
}

std::size_t l2_cache_bytes() { return attribute<cudaDevAttrL2CacheSize>(); }

}  // namespace ladder
