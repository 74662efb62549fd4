#pragma once

#include "harness/timeline.hpp"

namespace ladder {

// Keeps ordinary host memory pinned for its own lifetime.
class PinnedRange {
 public:
  PinnedRange(const void* data, std::size_t bytes) {
    if (bytes == 0) return;
    const timeline::Span span("pinning");
    check(cudaHostRegister(const_cast<void*>(data), bytes, cudaHostRegisterDefault),
          "cannot pin this much host memory (use a smaller size, or raise `ulimit -l`)");
    data_ = const_cast<void*>(data);
  }
  PinnedRange(const PinnedRange&) = delete;
  ~PinnedRange() {
    const timeline::Span span("pinning");
    if (data_ != nullptr) static_cast<void>(cudaHostUnregister(data_));
  }

 private:
  void* data_ = nullptr;
};

}  // namespace ladder
