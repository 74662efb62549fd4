#include "gcm/batched.hpp"

#include "aes/dot_tables.cuh"
#include "aes/tiles.cuh"
#include "gcm/terms.cuh"

namespace gcm {
namespace {

// On an H100, 768 are slower throughout, and 512 gain a little on long messages and lose on short.
constexpr unsigned kThreads = 640;
// A span pays for its keys, its power of H and a row of overhang, under 2% at this length.
constexpr std::size_t kMostSpanBlocks = 4096;

// CTR with most of rounds 1 and 2 cached. A warp's row of 32 counters differs from the next only in
// the lowest byte, which reaches one column in round 1 and four lookups in round 2.
template <class Tables>
class Keystream {
 public:
  LADDER_INLINE Keystream(const Tables& tables, const Secrets& secrets, Word message, int rounds)
      : tables_(tables), secrets_(secrets), message_(message), rounds_(rounds) {
#pragma unroll
    for (int round = kFirstKept; round < 14; ++round) {
      if (round < 10 || round < rounds) keys_[round - kFirstKept] = key(round);
    }
    last_key_ = secrets.at<Block>(Secrets::kLastKey, message);
  }

  // Caches what all counters share that differ from this one only in their lowest byte.
  LADDER_INLINE void seek(Word counter) {
    Block start = secrets_.at<Block>(Secrets::kCounter, message_);
    start.columns[3] = reversed(counter & ~0xffu);
    start = start ^ key(0);
    const Block first = aes::full_round<false>(tables_, start, key(1));
    // XOR takes the counting byte's terms out again.
    column_ = first.columns[0] ^ tables_.template lookup<3>(start.columns[3]);
    second_ = aes::full_round<false>(tables_, first, key(2)) ^ terms(first.columns[0]);
    key_byte_ = start.columns[3];
  }

  LADDER_INLINE Block at(Word counter) const {
    Block state = second_ ^ terms(column_ ^ tables_.template lookup<3>(counter << 24 ^ key_byte_));
    state = after<kFirstKept, 10>(state);
    if (rounds_ > 10) {
      state = after<10, 12>(state);
      if (rounds_ > 12) state = after<12, 14>(state);
    }
    return aes::last_round<false>(tables_, state, last_key_);
  }

 private:
  static constexpr int kFirstKept = 3;  // `seek` loads the earlier keys again

  LADDER_INLINE Block key(int round) const {
    return secrets_.at<Block>(Secrets::kRoundKeys + round, message_);
  }

  // What column 0 adds to each column of the next round.
  LADDER_INLINE Block terms(Word column) const {
    return {{tables_.template lookup<0>(column), tables_.template lookup<3>(column),
             tables_.template lookup<2>(column), tables_.template lookup<1>(column)}};
  }

  template <int kFirst, int kEnd>
  LADDER_INLINE Block after(Block state) const {
#pragma unroll
    for (int round = kFirst; round < kEnd; ++round) {
      state = aes::full_round<false>(tables_, state, keys_[round - kFirstKept]);
    }
    return state;
  }

  const Tables& tables_;
  const Secrets& secrets_;
  const Word message_;
  const int rounds_;
  Block keys_[14 - kFirstKept] = {}, last_key_, second_{};
  Word column_ = 0, key_byte_ = 0;
};

template <class Field, class Tables>
LADDER_INLINE void crypt_span(const Batch& batch, const Secrets& secrets, const Tables& tables,
                              Word message, Span span) {
  constexpr bool kHashes = !std::is_void_v<Field>;
  Keystream keystream(tables, secrets, message, batch.rounds());
  const Word ciphertext = batch.seals() ? kSecondReversed : kFirstReversed;
  const Byte* in = batch.in_of(message) + span.begin * kBlockBytes;
  Byte* out = batch.out_of(message) + span.begin * kBlockBytes;
  [[maybe_unused]] const Element stride = secrets.at<Element>(Secrets::kHToThe32, message);
  [[maybe_unused]] Element sum{};

  // Rows follow the counter, so that its higher bytes change for all lanes at once. The first row
  // may start before the span.
  const Word start =
      reversed(secrets.at<Block>(Secrets::kCounter, message).columns[3]) + span.begin;
  const int lane = threadIdx.x % 32, first = -static_cast<int>(start % 32), count = span.count;
#pragma unroll 1
  for (int row = first; row < count; row += 32) {
    const int i = row + lane;
    const bool inside = static_cast<Word>(i) < span.count;
    const Block given = inside ? load_block(in, i) : Block{};
    if (row == first || (start + row) % 256 == 0) keystream.seek(start + row);
    const Block result = given ^ keystream.at(start + i);
    if (!inside) continue;
    store_block(out, i, result);
    if constexpr (kHashes)
      sum = Field::product(sum, stride) ^ element_of(given, result, ciphertext);
  }

  if constexpr (kHashes) {
    const Word later_blocks = static_cast<Word>(count - 1 - first - lane) % 32;
    const std::uint64_t exponent =
        exponent_before(span.end(), batch.length(message)) + later_blocks;
    add_to_tag(secrets, message,
               times_power<Field>(sum, secrets.at<Element>(Secrets::kH, message), exponent));
  }
}

// The secrets of many messages exceed L2, and a task can do nothing until it has its own.
LADDER_INLINE void prefetch(const Batch& batch, const Secrets& secrets, Word message) {
  const int lane = threadIdx.x % 32;
  if (lane < Secrets::kRoundKeys + batch.rounds()) {
    ladder::prefetch_to_l2(&secrets.at<Block>(lane, message));
  }
}

template <class Field, int kTables>
__global__ void __launch_bounds__(kThreads, 1)
    batched(const __grid_constant__ Batch batch, const __grid_constant__ Secrets secrets,
            const Tasks tasks) {
  const aes::DotTables<kTables> tables;
  tables.template fill<false, kThreads>();
  const Word warps = gridDim.x * (kThreads / 32);
  for (Word task = aes::of_first_lane(threadIdx.x / 32) * gridDim.x + blockIdx.x;
       task < tasks.count; task += warps) {
    const Word message = tasks.message(task);
    prefetch(batch, secrets, tasks.message(task + warps));
    const Span span = tasks.span(task, batch.length(message) / kBlockBytes);
    if (span.count > 0) crypt_span<Field>(batch, secrets, tables, message, span);
  }
}

template <class Field>
void launch_with(const Batch& batch, Secrets secrets, std::size_t shared_bytes,
                 cudaStream_t stream) {
  const unsigned sms = ladder::multiprocessor_count();
  const Tasks tasks(batch.messages, batch.size / kBlockBytes, sms * (kThreads / 32), 32,
                    kMostSpanBlocks);
  const bool has_room = shared_bytes >= aes::DotTables<4>::kBytes;
  const ladder::Grid grid{std::min(sms, tasks.count), kThreads,
                          has_room ? aes::DotTables<4>::kBytes : aes::DotTables<2>::kBytes};
  ladder::launch(has_room ? batched<Field, 4> : batched<Field, 2>, grid, stream, batch, secrets,
                 tasks);
}

}  // namespace

void launch_batched(const Batch& batch, Secrets secrets, Multiplier multiplier,
                    std::size_t shared_bytes, cudaStream_t stream) {
  const auto launch = multiplier == Multiplier::Clmad      ? launch_with<Clmad>
                      : multiplier == Multiplier::Portable ? launch_with<Portable>
                                                           : launch_with<void>;
  launch(batch, secrets, shared_bytes, stream);
}

}  // namespace gcm
