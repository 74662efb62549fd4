// Owning memory of the three kinds.
#pragma once

#include <utility>

#include "harness/cuda.hpp"

namespace ladder {

enum class Memory { Device, Pinned, Pageable };

// Freed host memory is kept for the next case: faulting in or pinning a gibibyte takes far longer
// than measuring it.
class Allocation {
 public:
  Allocation() = default;
  Allocation(std::size_t bytes, Memory memory);
  Allocation(Allocation&& other) noexcept { *this = std::move(other); }
  Allocation& operator=(Allocation&& other) noexcept;
  ~Allocation();

  template <class T = std::uint8_t>
  T* data() const {
    return static_cast<T*>(data_);
  }

 private:
  void* data_ = nullptr;
  std::size_t capacity_ = 0;
  Memory memory_ = Memory::Pageable;
};

// Sanitizers see an overrun only if every allocation has its exact size.
void stop_reusing_memory();

std::size_t available_device_bytes();
std::size_t available_host_bytes();

}  // namespace ladder
