// The host's side of a transfer: its memory on all cores, and the cost of pinning it.
#pragma once

#include "ceilings/device_memory.cuh"
#include "harness/pinned_range.hpp"
#include "transfer/host_xor.hpp"

namespace ceilings {

// XOR of two buffers into a third. With kOperands = 1, of a buffer and a few KiB that stay in
// the cache, which has the memory traffic of a copy with streaming stores.
template <int kOperands>
struct HostXor : ByteProbe {
  using Byte = std::uint8_t;
  static constexpr std::size_t kPiece = 32 << 10;
  const ladder::Input<Byte> a = input<Byte>("a", size, ladder::Memory::Pinned);
  const ladder::Input<Byte> b =
      input<Byte>("b", kOperands == 2 ? size : kPiece, ladder::Memory::Pinned);
  const ladder::Output<Byte> sum = output<Byte>("sum", size, ladder::Memory::Pinned);

  bool uses_gpu() const override { return false; }

  void reference() override {
    ladder::in_parallel(size, kPiece, [&](std::size_t begin, std::size_t end) {
      const Byte *first = a.host(), *second = b.host();
      Byte* out = sum.host();
      for (std::size_t i = begin; i < end; ++i)
        out[i] = first[i] ^ second[kOperands == 2 ? i : i % kPiece];
    });
  }

  void run(cudaStream_t) override {
    ladder::in_parallel(size, kPiece, [&](std::size_t begin, std::size_t end) {
      for (; begin < end; begin += kPiece) {
        transfer::xor_on_host(a.data() + begin, b.data() + (kOperands == 2 ? begin : 0),
                              sum.data() + begin, end - begin < kPiece ? end - begin : kPiece);
      }
    });
  }
};

// Pins and unpins memory that is in use. One small copy shows that it can be read meanwhile.
struct Pin : ByteProbe {
  const ladder::Input<uint4> range = input<uint4>("range", size / 16, ladder::Memory::Pageable);
  const ladder::Output<uint4> first = output<uint4>("first", size > 0);

  void reference() override { copy_on_host(range.host(), first.host(), first.size()); }

  void run(cudaStream_t) override {
    const ladder::PinnedRange pinned(range.data(), size);
    LADDER_CHECK(cudaMemcpy(first.data(), range.data(), 16 * first.size(), cudaMemcpyDefault));
  }
};

}  // namespace ceilings
