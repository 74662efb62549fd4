// Counter-mode encryption from one host buffer to another.
#pragma once

#include <algorithm>

#include "harness/threads.hpp"
#include "harness/variant.hpp"
#include "transfer/cipher.hpp"

namespace transfer {

class Problem : public ladder::Problem {
 public:
  void reference() final {
    ladder::in_parallel(size, 4 << 20, [&](std::size_t begin, std::size_t end) {
      cipher->by_reference(message.host(), result.host(), {begin, end});
    });
  }

  ladder::Work work() const final { return {static_cast<double>(size), "B"}; }

  // For a step that sends the message to the GPU and back.
  // Pinning sets no limit, but the study's page compares with its rate.
  std::vector<ladder::Demand> demands() const override {
    return {{"pcie-both", work().amount}, {"pin", 0}};
  }

 protected:
  // The size of a chunk, if the message is cut into at most `parts`.
  std::size_t share(std::size_t parts) const {
    return std::max<std::size_t>(ladder::divide_up(size, parts * kAlignment), 1) * kAlignment;
  }

  Chunk chunk_at(std::size_t begin, std::size_t bytes) const {
    return {std::min(begin, size), std::min(begin + bytes, size)};
  }

  const std::size_t size = parameters.integer("size");
  const std::size_t stream_count = parameters.integer("streams");
  const CipherKind kind = cipher_kind(parameters.text("cipher"));
  const std::unique_ptr<Cipher> cipher =
      kind.make(bytes("key", kind.key_bytes), bytes("iv", kind.iv_bytes));
  // Pinned beforehand and untimed, unless a variant places them elsewhere.
  const ladder::Input<Byte> message = input<Byte>("message", size, ladder::Memory::Pinned);
  const ladder::Output<Byte> result = output<Byte>("result", size, ladder::Memory::Pinned);
};

// A variant that has both buffers in ordinary memory.
template <class Base>
struct OnPageableMemory : Base {
  ladder::Memory placement(ladder::Memory) const override { return ladder::Memory::Pageable; }
};

}  // namespace transfer
