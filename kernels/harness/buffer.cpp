#include "harness/buffer.hpp"

#include <mutex>

#include "harness/case.hpp"

namespace ladder {

std::vector<std::size_t> BufferShape::listed(std::initializer_list<std::size_t> counts) {
  return counts;
}

void* device_side(const Buffer& buffer) {
  if (buffer.host == nullptr) {
    throw std::runtime_error(buffer.name + ".device() is for the reference: a variant uses data()");
  }
  if (void* made = buffer.device.data()) return made;
  buffer.device = Allocation(buffer.bytes, Memory::Device);
  void* memory = buffer.device.data();
  LADDER_CHECK(buffer.is_input() ? cudaMemcpy(memory, buffer.host, buffer.bytes, cudaMemcpyDefault)
                                 : cudaMemset(memory, 0, buffer.bytes));
  LADDER_CHECK(cudaDeviceSynchronize());
  return memory;
}

void* writable_side(const Buffer& buffer) {
  if (buffer.writable == nullptr) {
    throw std::runtime_error(buffer.name +
                             ".writable() is for an input in generate(), or a constant in "
                             "prepare(): a variant uses data(), and the reference host()");
  }
  // `generate` may ask from many threads, for each element.
  if (!__atomic_load_n(&buffer.was_written, __ATOMIC_RELAXED)) {
    __atomic_store_n(&buffer.was_written, true, __ATOMIC_RELAXED);
  }
  return buffer.writable;
}

void* snapshot_side(const Buffer& buffer) {
  if (buffer.data == nullptr) return nullptr;
  if (buffer.is_output) {
    throw WrongResult("the expected output is out of reach: " + buffer.name +
                      ".host() is for the reference alone. Compute the result into " + buffer.name +
                      ".data()");
  }
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (buffer.snapshot.data() == nullptr) {
    buffer.snapshot = Allocation(buffer.bytes, Memory::Pageable);
    LADDER_CHECK(cudaMemcpy(buffer.snapshot.data(), buffer.data, buffer.bytes, cudaMemcpyDefault));
  }
  return buffer.snapshot.data();
}

}  // namespace ladder
