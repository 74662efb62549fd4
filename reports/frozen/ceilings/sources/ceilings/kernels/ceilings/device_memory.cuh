// Device memory: a copy and a store, 16 bytes a thread.
#pragma once

#include "ceilings/probe.hpp"
#include "device/launch.cuh"
#include "harness/threads.hpp"

namespace ceilings {

constexpr unsigned kMemoryThreads = 256;

__global__ void copy(const uint4* from, uint4* to, std::size_t count) {
  if (const std::size_t i = ladder::global_thread_index(); i < count) to[i] = from[i];
}

LADDER_ANYWHERE uint4 pattern(std::size_t i) {
  const unsigned x = i * 0x9e3779b9;
  return make_uint4(x, ~x, x * x, x ^ x >> 13);
}

__global__ void store(uint4* to, std::size_t count) {
  if (const std::size_t i = ladder::global_thread_index(); i < count) to[i] = pattern(i);
}

inline void copy_on_host(const uint4* from, uint4* to, std::size_t count) {
  ladder::in_parallel(count, 1 << 14, [=](std::size_t begin, std::size_t end) {
    memcpy(to + begin, from + begin, (end - begin) * sizeof(uint4));
  });
}

// From one kind of memory to another. The work counts each byte once.
template <ladder::Memory kFrom, ladder::Memory kTo>
struct CopyProbe : ByteProbe {
  const ladder::Input<uint4> from = input<uint4>("from", size / 16, kFrom);
  const ladder::Output<uint4> to = output<uint4>("to", size / 16, kTo);

  void reference() override { copy_on_host(from.host(), to.host(), to.size()); }
};

struct Copy : CopyProbe<ladder::Memory::Device, ladder::Memory::Device> {
  void run(cudaStream_t stream) override {
    ladder::launch(copy, ladder::cover(to.size(), kMemoryThreads), stream, from.data(), to.data(),
                   to.size());
  }
};

struct Store : ByteProbe {
  const ladder::Output<uint4> to = output<uint4>("to", size / 16);

  void reference() override {
    ladder::in_parallel(to.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) to.host()[i] = pattern(i);
    });
  }

  void run(cudaStream_t stream) override {
    ladder::launch(store, ladder::cover(to.size(), kMemoryThreads), stream, to.data(), to.size());
  }
};

}  // namespace ceilings
