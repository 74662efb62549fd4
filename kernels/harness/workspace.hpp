// The memory of one case: allocated between guard bytes, and filled.
#pragma once

#include "harness/stream.hpp"
#include "harness/variant.hpp"

namespace ladder {

constexpr std::uint8_t kGuardByte = 0xa5;

struct Layout {
  std::size_t guard_bytes;  // before and after each buffer
  bool with_reference;      // whether the buffers get their host() side
};

// Why this machine cannot hold the case, or "".
std::string lack_of_memory(Runnable& variant, Layout layout);

class Workspace {
 public:
  Workspace(Runnable& variant, const Case& parameters, Layout layout);

  Runnable& variant() const { return variant_; }
  std::size_t guard_bytes() const { return layout_.guard_bytes; }
  bool all_on_device() const;
  cudaStream_t stream() const;

  void poison_outputs(std::uint8_t byte) const;
  void wait_for_device() const;
  void run_and_wait() const;

 private:
  std::uint8_t* allocate(std::size_t bytes, Memory memory);
  void fill(Buffer& input, const Case& parameters);

  Runnable& variant_;
  Layout layout_;
  std::vector<Allocation> allocations_;
};

}  // namespace ladder
