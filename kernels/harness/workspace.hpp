// The memory of one case: each buffer between two guards, which no variant may write to.
#pragma once

#include "harness/region.hpp"
#include "harness/stream.hpp"
#include "harness/variant.hpp"

namespace ladder {

enum class Guards {
  None,    // a sanitizer sees an overrun only if the allocation has its exact size
  Narrow,  // 4 KiB
  Wide,    // a row or a tile past the end, where memory allows
};

// Why this machine cannot hold the case, or "".
std::string lack_of_memory(Runnable& variant, bool with_reference);

// As first released, for programs that drive the harness themselves: see released.cpp.
constexpr std::uint8_t kGuardByte = 0xa5;
struct Layout {
  std::size_t guard_bytes;
  bool with_reference;
};
std::string lack_of_memory(Runnable& variant, Layout layout);
struct ReleasedCase;

class Workspace {
 public:
  Workspace(Runnable& variant, Guards guards);

  Runnable& variant() const { return variant_; }
  const std::vector<std::unique_ptr<Buffer>>& buffers() const {
    return variant_.problem().buffers();
  }
  // Also if the variant denies it but has a buffer there, so that its work is waited for.
  bool uses_gpu() const { return uses_gpu_; }
  // Then events time the case. Otherwise the wall clock does.
  bool all_on_device() const;
  cudaStream_t stream() const;
  void wait_for_device() const;

  // Which guard was written to, or "".
  std::string stray_write() const;

  // As first released.
  Workspace(Runnable& variant, const Case& parameters, Layout layout);
  std::size_t guard_bytes() const;
  void poison_outputs(std::uint8_t byte) const;
  void run_and_wait() const;
  ReleasedCase& released_case() const { return *released_case_; }

 private:
  struct Guard {
    const Buffer* buffer;
    bool is_after;
    Region region;
    std::uint8_t byte;
  };

  Digest guard_digest() const;

  Runnable& variant_;
  bool uses_gpu_;
  std::vector<Allocation> allocations_;
  std::vector<Guard> guards_;
  Digest intact_ = 0;
  std::shared_ptr<ReleasedCase> released_case_;
};

}  // namespace ladder
