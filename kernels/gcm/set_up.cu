#include "gcm/set_up.hpp"

#include "aes/dot_tables.cuh"
#include "gcm/terms.cuh"

namespace gcm {
namespace {

constexpr unsigned kThreads = 256;
constexpr std::size_t kUsualIvBytes = 12;
constexpr std::size_t kMostSerialAadBytes = 512;  // longer AAD is hashed by whole warps

using Tables = aes::DotTables<1>;  // a copy in each bank, so keys cause no conflicts

// A table's entry holds the S-box's value one row down.
LADDER_INLINE Word substituted(const Tables& tables, Word word) {
  return __byte_perm(__byte_perm(tables.lookup<0>(word), tables.lookup<1>(word), 0x61),
                     __byte_perm(tables.lookup<2>(word), tables.lookup<3>(word), 0x43), 0x5410);
}

// Every index is a constant, so the keys stay in registers. A grid's would not fit in L1.
template <int kRounds>
class Cipher {
 public:
  LADDER_INLINE Cipher(const Tables& tables, const Byte* key) : tables_(tables) {
    constexpr int kKeyWords = kRounds - 6;
    keys_[0] = load_bytes(key, kBlockBytes);
    keys_[1] = load_bytes(key + kBlockBytes, 4 * kKeyWords - kBlockBytes);
    Byte round_constant = 1;
#pragma unroll
    for (int i = kKeyWords; i < 4 * (kRounds + 1); ++i) {
      Word previous = word(i - 1);
      if (i % kKeyWords == 0) {
        previous = substituted(tables, aes::rotate_rows(previous, 3)) ^ round_constant;
        round_constant = aes::times_two(round_constant);
      } else if (kKeyWords == 8 && i % kKeyWords == 4) {
        previous = substituted(tables, previous);
      }
      word(i) = previous ^ word(i - kKeyWords);
    }
  }

  LADDER_INLINE void store(const Secrets& secrets, Word message) const {
#pragma unroll
    for (int round = 0; round <= kRounds; ++round) {
      const int slot = round < kRounds ? Secrets::kRoundKeys + round : Secrets::kLastKey;
      secrets.at<Block>(slot, message) = keys_[round];
    }
  }

  LADDER_INLINE Block encrypted(Block block) const {
    block = block ^ keys_[0];
#pragma unroll
    for (int round = 1; round < kRounds; ++round) {
      block = aes::full_round<false>(tables_, block, keys_[round]);
    }
    return aes::last_round<false>(tables_, block, keys_[kRounds]);
  }

 private:
  LADDER_INLINE Word& word(int i) { return keys_[i / 4].columns[i % 4]; }

  const Tables& tables_;
  Block keys_[kRounds + 1];
};

// GHASH of bytes that are padded to whole blocks.
template <class Field>
LADDER_INLINE Element hash_serially(const Byte* bytes, std::size_t count, Element h) {
  Element sum{};
#pragma unroll 1
  for (std::size_t at = 0; at < count; at += kBlockBytes) {
    sum = Field::product(sum ^ element_of(load_bytes(bytes + at, count - at)), h);
  }
  return sum;
}

// J0 of the specification.
template <class Field>
LADDER_INLINE Block counter_of(const Byte* iv, std::size_t bytes, Element h) {
  const Block one{{0, 0, 0, reversed(1)}};
  if (bytes == kUsualIvBytes) return load_bytes(iv, bytes) ^ one;
  return block_of(Field::product(hash_serially<Field>(iv, bytes, h) ^ Element{8 * bytes, 0}, h));
}

// Only the last 32 bits count, and they wrap.
LADDER_INLINE Block advanced(Block counter, Word blocks) {
  counter.columns[3] = reversed(reversed(counter.columns[3]) + blocks);
  return counter;
}

// The first `bytes` of a block, padded with zeros.
LADDER_INLINE Block truncated(Block block, unsigned bytes) {
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    if (bytes < 4 * i + 4) block.columns[i] &= bytes > 4 * i ? (1u << bytes % 4 * 8) - 1 : 0;
  }
  return block;
}

template <class Field, int kRounds>
__global__ void __launch_bounds__(kThreads) set_up(const Batch batch, const Secrets secrets) {
  const Tables tables;
  Tables::fill<false, kThreads>();
  const Word message = ladder::global_thread_index();
  if (message >= batch.messages) return;
  const std::size_t length = batch.length(message);
  const unsigned tail_bytes = length % kBlockBytes;
  const Block tail_in = load_bytes(batch.in_of(message) + length - tail_bytes, tail_bytes);

  const Cipher<kRounds> cipher(tables, batch.keys.of(message));
  cipher.store(secrets, message);

  // H, the tag's mask and the partial block's keystream, in a loop that keeps the code short.
  Element h{}, mask{};
  Block counter{}, keystream{};
#pragma unroll 1
  for (int turn = 0; turn < (tail_bytes ? 3 : 2); ++turn) {
    keystream = cipher.encrypted(advanced(counter, turn == 2 ? 1 + length / kBlockBytes : 0));
    if (turn == 0) {
      h = times_x(element_of(keystream));
      counter = counter_of<Field>(batch.ivs.of(message), batch.ivs.bytes, h);
    }
    if (turn == 1) mask = element_of(keystream);
  }
  Element stride = h;
#pragma unroll 1
  for (int power = 1; power < 32; power *= 2) stride = Field::square(stride);
  secrets.at<Element>(Secrets::kH, message) = h;
  secrets.at<Element>(Secrets::kHToThe32, message) = stride;
  secrets.at<Block>(Secrets::kCounter, message) = advanced(counter, 1);

  Element sum{8 * length, 8 * batch.aads.bytes};
  if (tail_bytes) {
    const Block tail_out = truncated(tail_in ^ keystream, tail_bytes);
    secrets.at<Block>(Secrets::kTail, message) = tail_out;
    sum = sum ^ Field::product(element_of(batch.seals() ? tail_out : tail_in), h);
  }
  if (batch.aads.bytes > 0 && batch.aads.bytes <= kMostSerialAadBytes) {
    const Element of_aad = hash_serially<Field>(batch.aads.of(message), batch.aads.bytes, h);
    sum = sum ^ times_power<Field>(of_aad, h, ladder::divide_up(length, kBlockBytes));
  }
  secrets.at<Element>(Secrets::kTag, message) = Field::product(sum, h) ^ mask;
}

__global__ void __launch_bounds__(kThreads)
    hash_long_aad(const Batch batch, const Secrets secrets, const Tasks tasks) {
  const Word task = ladder::global_thread_index() / 32;
  if (task >= tasks.count) return;
  const Word message = tasks.message(task);
  const std::size_t bytes = batch.aads.bytes, blocks = ladder::divide_up(bytes, kBlockBytes);
  const Span span = tasks.span(task, blocks);
  const Element h = secrets.at<Element>(Secrets::kH, message);
  const Element stride = secrets.at<Element>(Secrets::kHToThe32, message);
  const auto load = [&](std::uint64_t i) {
    return load_bytes(batch.aads.of(message) + i * kBlockBytes, bytes - i * kBlockBytes);
  };
  const auto step = [&](Element sum) { return Portable::product(sum, stride); };
  const std::uint64_t exponent = blocks - span.end() + exponent_before(0, batch.length(message));
  add_to_tag(secrets, message,
             times_power<Portable>(hash_strands<Portable>(span, h, load, step), h, exponent));
}

// Memory must read a sector to write a part of it. So the tail waits for the tag, and neighbouring
// lanes write both in one store: four take a word each of the tail, and four of the tag.
constexpr unsigned kLanesToConclude = 8;

__global__ void conclude(const Batch batch, const Secrets secrets) {
  const std::size_t message = ladder::global_thread_index() / kLanesToConclude;
  const unsigned lane = threadIdx.x % kLanesToConclude, column = lane % 4;
  const bool takes_part = message < batch.messages && !batch.is_too_long(message);
  Word difference = 0;
  if (takes_part) {
    const std::size_t length = batch.length(message);
    const bool of_tag = lane >= 4;
    const unsigned all = of_tag ? kTagBytes : length % kBlockBytes;
    const unsigned bytes = all > 4 * column ? min(all - 4 * column, 4u) : 0;
    const std::size_t at = (of_tag ? length : length - all) + 4 * column;
    // The tag is held as an Element, whose 16 bytes are in the reverse order.
    const Word* held = secrets.at<Block>(of_tag ? Secrets::kTag : Secrets::kTail, message).columns;
    const Word word = bytes == 0 ? 0 : of_tag ? reversed(held[3 - column]) : held[column];
    if (of_tag && !batch.seals()) {
      difference = word ^ load_bytes(batch.in_of(message) + at, bytes).columns[0];
    } else {
      store_bytes(batch.out_of(message) + at, bytes, {{word}});
    }
  }
  const Word differing = __ballot_sync(~0u, difference != 0) >> threadIdx.x % 32;
  if (lane == 0 && message < batch.messages) {
    batch.accepted[message] = takes_part && differing % (1 << kLanesToConclude) == 0;
  }
}

__global__ void wipe_forged(const Batch batch, Word warps_each) {
  const std::size_t warp = ladder::global_thread_index() / 32, message = warp / warps_each;
  if (message >= batch.messages || batch.accepted[message]) return;
  const std::size_t length = batch.length(message), whole = length / kBlockBytes;
  const std::size_t first = warp % warps_each * 32 + threadIdx.x % 32;
  Byte* out = batch.out_of(message);
  for (std::size_t i = first; i < whole; i += 32 * warps_each) store_block(out, i, {});
  if (first < length % kBlockBytes) out[whole * kBlockBytes + first] = 0;
}

std::size_t resident_warps() { return 32 * ladder::multiprocessor_count(); }

}  // namespace

void launch_set_up(const Batch& batch, Secrets secrets, cudaStream_t stream, bool by_clmad) {
  aes::with_rounds(batch.rounds(), [&](auto rounds) {
    ladder::launch(by_clmad ? set_up<Clmad, rounds> : set_up<Portable, rounds>,
                   ladder::cover(batch.messages, kThreads, Tables::kBytes), stream, batch, secrets);
  });
  if (batch.aads.bytes <= kMostSerialAadBytes) return;
  const std::size_t blocks = ladder::divide_up(batch.aads.bytes, kBlockBytes);
  const Tasks tasks(batch.messages, blocks, resident_warps(), 32, 1 << 16);
  ladder::launch(hash_long_aad, ladder::cover(std::size_t{32} * tasks.count, kThreads), stream,
                 batch, secrets, tasks);
}

void launch_conclude(const Batch& batch, Secrets secrets, cudaStream_t stream) {
  ladder::launch(conclude, ladder::cover(kLanesToConclude * batch.messages, kThreads), stream,
                 batch, secrets);
  if (batch.seals()) return;
  const std::size_t warps_each = ladder::divide_up(resident_warps(), batch.messages);
  ladder::launch(wipe_forged, ladder::cover(32 * warps_each * batch.messages, kThreads), stream,
                 batch, warps_each);
}

}  // namespace gcm
