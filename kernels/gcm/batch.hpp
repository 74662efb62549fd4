// A batch of AES-GCM messages (NIST SP 800-38D), each with its own key, IV and AAD.
#pragma once

#include <string>

#include "aes/job.hpp"

namespace gcm {

using aes::Byte;
using aes::kBlockBytes;
using aes::Word;

constexpr std::size_t kTagBytes = 16;
constexpr std::uint64_t kMostBytes = (std::uint64_t{1} << 36) - 32;  // 2^32 - 2 blocks: GCM's limit
constexpr std::size_t kMostMessages = std::size_t{1} << 30;

enum class Direction { Seal, Open };

// A field of `bytes` bytes for each message, back to back, at any alignment.
struct Fields {
  const Byte* data = nullptr;
  std::size_t bytes = 0;

  LADDER_ANYWHERE const Byte* of(Word message) const { return data + message * bytes; }
};

// A box is a message's ciphertext, then its tag. Sealing reads messages and writes boxes, and
// opening does the reverse. Bytes between them are left alone.
struct Batch {
  Direction direction = Direction::Seal;
  std::size_t messages = 1;
  std::size_t size = 0;                    // of each message, or the most if there are `lengths`
  const std::uint64_t* lengths = nullptr;  // a message that is longer than `size` is not accepted
  Fields keys, ivs, aads;
  // Both are aligned to 16 bytes, as are the strides from one message or box to the next. They may
  // be equal, if the strides are too.
  const Byte* in = nullptr;
  Byte* out = nullptr;
  std::size_t in_stride = 0, out_stride = 0;
  Word* accepted = nullptr;  // for each message 1, or 0 if it is forged; its output is then zeros

  LADDER_ANYWHERE bool seals() const { return direction == Direction::Seal; }
  LADDER_ANYWHERE int rounds() const { return keys.bytes / 4 + 6; }

  LADDER_ANYWHERE bool is_too_long(Word message) const {
    return lengths && lengths[message] > size;
  }
  LADDER_ANYWHERE std::size_t length(Word message) const {
    return !lengths ? size : is_too_long(message) ? 0 : lengths[message];
  }
  LADDER_ANYWHERE const Byte* in_of(Word message) const { return in + message * in_stride; }
  LADDER_ANYWHERE Byte* out_of(Word message) const { return out + message * out_stride; }
  LADDER_ANYWHERE const Byte* ciphertext_of(Word message) const {
    return seals() ? out_of(message) : in_of(message);
  }
};

// Why GCM cannot take these sizes, or "".
inline std::string refusal(std::size_t messages, std::size_t size, std::size_t key_bytes,
                           std::size_t iv_bytes) {
  if (size > kMostBytes) {
    return "a message of " + std::to_string(size) + " bytes is past GCM's limit of " +
           std::to_string(kMostBytes) + ". Split it, with an IV for each part";
  }
  if (messages > kMostMessages) {
    return std::to_string(messages) + " messages are more than 2^30. Split the batch";
  }
  if (key_bytes != 16 && key_bytes != 24 && key_bytes != 32) {
    return "a key has " + std::to_string(key_bytes) + " bytes. Give 16, 24 or 32";
  }
  return iv_bytes == 0 ? "an IV cannot be empty. The usual one has 12 bytes" : "";
}

}  // namespace gcm
