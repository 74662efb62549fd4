// All that the transfer steps know of a cipher: any part of a message can be done on its own.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/cuda.hpp"

namespace transfer {

using Byte = std::uint8_t;

// Bytes [begin, end) of the message. `begin` is a multiple of kAlignment.
struct Chunk {
  std::size_t begin, end;

  std::size_t bytes() const { return end - begin; }
};

// A multiple of every cipher's block, and of a page, which copy engines like.
constexpr std::size_t kAlignment = 4096;

class Cipher {
 public:
  virtual ~Cipher() = default;

  // `in` and `out` point at the chunk, in memory that the GPU can reach, and may be equal.
  virtual void on_gpu(const Byte* in, Byte* out, Chunk chunk, cudaStream_t stream) const = 0;

  // For these, `in` and `out` point at the whole message. Pooled threads may call them at once.
  virtual void by_library(const Byte* in, Byte* out, Chunk chunk) const = 0;
  virtual void portably(const Byte* in, Byte* out, Chunk chunk) const = 0;
  virtual void by_reference(const Byte* in, Byte* out, Chunk chunk) const = 0;
};

// Salsa20/20 with a 256-bit key, or AES-128-CTR.
struct CipherKind {
  std::size_t key_bytes, iv_bytes;
  std::unique_ptr<Cipher> (*make)(const std::vector<Byte>& key, const std::vector<Byte>& iv);
};

CipherKind cipher_kind(const std::string& name);

}  // namespace transfer
