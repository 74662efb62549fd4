// Stands in for CUDA's header of the same name. A copy lands only when its thread waits for it, so
// a missing wait shows as a wrong result.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "cuda_runtime.h"

namespace ladder::emulation {

struct AsyncCopy {
  void* to;
  const void* from;
  std::size_t bytes, zeros;
};

// The running thread's batches, oldest first. The last is not committed yet.
inline std::deque<std::vector<AsyncCopy>>& copy_batches() {
  static thread_local std::map<unsigned, std::deque<std::vector<AsyncCopy>>> of_threads;
  return of_threads.try_emplace(thread_rank(), 1).first->second;
}

}  // namespace ladder::emulation

inline void __pipeline_memcpy_async(void* to, const void* from, std::size_t bytes,
                                    std::size_t zeros = 0) {
  ladder::emulation::copy_batches().back().push_back({to, from, bytes - zeros, zeros});
}

inline void __pipeline_commit() { ladder::emulation::copy_batches().emplace_back(); }

inline void __pipeline_wait_prior(std::size_t pending) {
  auto& batches = ladder::emulation::copy_batches();
  for (; batches.size() > pending + 1; batches.pop_front()) {
    for (const auto& copy : batches.front()) {
      memcpy(copy.to, copy.from, copy.bytes);
      memset(static_cast<char*>(copy.to) + copy.bytes, 0, copy.zeros);
    }
  }
}
