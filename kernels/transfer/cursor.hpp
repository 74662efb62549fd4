#pragma once

#include <algorithm>
#include <atomic>

#include "transfer/cipher.hpp"

namespace transfer {

// Hands out a message front to back, to threads that each take what they are ready for.
class Cursor {
 public:
  explicit Cursor(std::size_t size) : size_(size) {}

  // Empty once the message is used up.
  Chunk take(std::size_t bytes) {
    const std::size_t begin = std::min(next_.fetch_add(bytes), size_);
    return {begin, std::min(begin + bytes, size_)};
  }

  std::size_t remaining() const { return size_ - std::min(next_.load(), size_); }

 private:
  const std::size_t size_;
  std::atomic<std::size_t> next_{0};
};

}  // namespace transfer
