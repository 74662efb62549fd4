// Everything that a kernel needs for one call.
#pragma once

#include <type_traits>

#include "aes/field.hpp"

namespace aes {

constexpr std::size_t kBlockBytes = 16;

enum class Mode { Encrypt, Decrypt, Ctr };

struct alignas(16) Block {
  Word columns[4];

  LADDER_ANYWHERE Block operator^(const Block& other) const {
    return {{columns[0] ^ other.columns[0], columns[1] ^ other.columns[1],
             columns[2] ^ other.columns[2], columns[3] ^ other.columns[3]}};
  }
};

// CTR's counter block, as one 128-bit big-endian number.
struct Counter {
  std::uint64_t high, low;

  static Counter from_bytes(const Byte* bytes) {
    Counter counter{};
    for (int i = 0; i < 8; ++i) {
      counter = {counter.high << 8 | bytes[i], counter.low << 8 | bytes[8 + i]};
    }
    return counter;
  }

  LADDER_ANYWHERE Counter plus(std::uint64_t blocks) const {
    return {high + (low + blocks < low), low + blocks};
  }

  LADDER_ANYWHERE Block block() const {
    return {{reversed(high >> 32), reversed(high), reversed(low >> 32), reversed(low)}};
  }

 private:
  LADDER_ANYWHERE static Word reversed(Word w) {
    return (rotate_rows(w, 1) & 0x00ff00ff) | (rotate_rows(w, 3) & 0xff00ff00);
  }
};

struct RoundKeys {
  Block of_round[15];
  int rounds;
};

// `key_bytes` is 16, 24 or 32.
RoundKeys expand_key(const Byte* key, std::size_t key_bytes);

// The keys of FIPS 197's equivalent inverse cipher, which has the same shape as encryption.
RoundKeys inverted(const RoundKeys& keys);

// `in` and `out` are aligned to 16 bytes, and may be equal. Only CTR may end in a partial block.
struct Job {
  const Byte* in;
  Byte* out;
  std::size_t bytes;
  Counter counter;  // of the first block
  RoundKeys keys;

  LADDER_ANYWHERE std::size_t blocks() const { return ladder::divide_up(bytes, kBlockBytes); }
  LADDER_ANYWHERE std::size_t whole_blocks() const { return bytes / kBlockBytes; }

  // One 16-byte access each.
  LADDER_ANYWHERE Block load(std::size_t i) const {
    const uint4 block = reinterpret_cast<const uint4*>(in)[i];
    return {{block.x, block.y, block.z, block.w}};
  }
  LADDER_ANYWHERE void store(std::size_t i, const Block& block) const {
    const Word* c = block.columns;
    reinterpret_cast<uint4*>(out)[i] = make_uint4(c[0], c[1], c[2], c[3]);
  }

  // Shifts the keystream instead of indexing it, which would move it to local memory.
  LADDER_ANYWHERE void finish_partial_block(Block keystream) const {
    Word* c = keystream.columns;
    for (std::size_t at = whole_blocks() * kBlockBytes; at < bytes; ++at) {
      out[at] = in[at] ^ byte_of(c[0], 0);
      keystream = {
          {c[0] >> 8 | c[1] << 24, c[1] >> 8 | c[2] << 24, c[2] >> 8 | c[3] << 24, c[3] >> 8}};
    }
  }
};

// Turns a run-time mode into a compile-time one: `use` gets a std::integral_constant.
template <class Use>
void with_mode(Mode mode, Use use) {
  if (mode == Mode::Encrypt) use(std::integral_constant<Mode, Mode::Encrypt>{});
  if (mode == Mode::Decrypt) use(std::integral_constant<Mode, Mode::Decrypt>{});
  if (mode == Mode::Ctr) use(std::integral_constant<Mode, Mode::Ctr>{});
}

// The same for the number of rounds, so that they unroll and their keys become constant operands.
template <class Use>
void with_rounds(int rounds, Use use) {
  if (rounds == 10) use(std::integral_constant<int, 10>{});
  if (rounds == 12) use(std::integral_constant<int, 12>{});
  if (rounds == 14) use(std::integral_constant<int, 14>{});
}

template <class Use>
void with_mode_and_rounds(Mode mode, int rounds, Use use) {
  with_mode(mode, [&](auto m) { with_rounds(rounds, [&](auto r) { use(m, r); }); });
}

}  // namespace aes
