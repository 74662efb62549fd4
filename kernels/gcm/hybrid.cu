#include "gcm/hybrid.hpp"

#include <mutex>

#include "aes/hybrid.cuh"
#include "gcm/terms.cuh"

namespace gcm {
namespace {

using aes::kBandBlocks, aes::kRowBlocks, aes::kSlicedBlocks, aes::kStrips;

// A scheduler has every fourth warp, so each gets five table warps and three bitsliced ones.
constexpr unsigned kThreads = 1024, kSlicedWarps = 12;
constexpr unsigned kMostBands = 512;  // for a thread block, which keeps a weight for each

// A block's power of H is the product of one for its row, one for its band and one for its column.
struct Constants {
  aes::TiledJob
      job;  // without its pointers, which are kernel arguments so as to be known as global
  aes::SlicedKeys sliced_keys;
  Element of_row[kSlicedBlocks];
  Element h;
};
static_assert(sizeof(Constants) <= Secrets::kStagingBytes);

// As plain bytes, since a constant can have no constructor.
__constant__ uint4 constant_bytes[sizeof(Constants) / sizeof(uint4)];

LADDER_INLINE const Constants& constants() {
  return *reinterpret_cast<const Constants*>(constant_bytes);
}

// A warp for each round, with a lane for each bit plane of its key, as in aes::SlicedKeys.
template <Fused kFused>
__global__ void stage_constants(const Batch batch, const Secrets secrets, Word message) {
  constexpr int kOneFifth = 0x52;
  Constants& staged = *static_cast<Constants*>(secrets.staging());
  const int round = threadIdx.x / 32, row = threadIdx.x / 8 % 4, bit = threadIdx.x % 8;
  const bool is_last = round == batch.rounds();
  const Block key =
      secrets.at<Block>(is_last ? Secrets::kLastKey : Secrets::kRoundKeys + round, message);
  if (threadIdx.x % 32 == 0) staged.job.keys.of_round[round] = key;
  if (round > 0 && !is_last) {
    Word plane = 0;
#pragma unroll
    for (int c = 0; c < 4; ++c) {
      const Word k = key.columns[c];
      const Byte mixed = aes::times_two(aes::byte_of(k, row)) ^ aes::byte_of(k, row ^ 2);
      plane |= (aes::multiply<kOneFifth>(mixed) >> bit & 1u) * 0xff << 8 * c;
    }
    staged.sliced_keys.of_round[round - 1].planes[row][bit] = plane;
  }
  const Element h = secrets.at<Element>(Secrets::kH, message);
  if (kFused == Fused::Clmad && threadIdx.x < kSlicedBlocks) {
    staged.of_row[bit] = times_power<Clmad>(h, h, kRowBlocks * (kSlicedBlocks - 1 - bit));
  }
  if (!is_last || threadIdx.x % 32 != 0) return;
  const Element counter = element_of(secrets.at<Block>(Secrets::kCounter, message));
  staged.job.counter = {counter.high, counter.low};
  staged.job.keys.rounds = round;
  staged.job.bytes = batch.length(message);
  staged.job.whole = staged.job.whole_blocks();
  staged.h = h;
}

template <int kTables>
struct SharedMemory {
  Byte tables[aes::DotTables<kTables>::kBytes];
  aes::CounterTerms counter_terms;
  Element of_band[kMostBands];
  Word column_sums[4][kRowBlocks];
  Word next_tile;
};
static_assert(sizeof(SharedMemory<2>) <= kHybridLeastSharedBytes);
static_assert(sizeof(SharedMemory<4>) <= kHybridSharedBytes);

struct Text {
  const Byte* in;
  Byte* out;
  Word ciphertext;  // for element_of: which of the two it is
};

// A thread's blocks of a tile, and the sum of their terms so far.
template <Fused kFused>
class Rows {
 public:
  LADDER_INLINE Rows(const Text& text, aes::Tile tile)
      : in_(text.in + kBlockBytes * tile.index),
        out_(text.out + kBlockBytes * tile.index),
        ciphertext_(text.ciphertext) {}

  LADDER_INLINE Block load(int row) const { return load_block(in_, row * int{kRowBlocks}); }

  // `skipped` is the number of rows that `skip` has passed.
  LADDER_INLINE void finish(int skipped, int row, const Block& in, const Block& keystream) {
    const Block out = in ^ keystream;
    store_block(out_, row * int{kRowBlocks}, out);
    if constexpr (kFused == Fused::Clmad) {
      Clmad::add_product(sum, element_of(in, out, ciphertext_), constants().of_row[skipped + row]);
    }
  }

  LADDER_INLINE void skip(int rows) {
    in_ += rows * kRowBlocks * kBlockBytes, out_ += rows * kRowBlocks * kBlockBytes;
  }

  Unreduced sum{};

 private:
  const Byte* in_;
  Byte* out_;
  Word ciphertext_;
};

template <Fused kFused, class Tables>
LADDER_INLINE Unreduced by_tables(const Text& text, const Tables& tables,
                                  const aes::CounterTerms& terms, aes::Tile tile) {
  constexpr int kAtOnce = 2;
  const aes::RoundKeys& keys = constants().job.keys;
  const Block common = terms.common(tile);
  Rows<kFused> rows(text, tile);
#pragma unroll 1
  for (int first = 0; first < kSlicedBlocks; first += kAtOnce, rows.skip(kAtOnce)) {
    Block in[kAtOnce], states[kAtOnce];
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) {
      in[j] = rows.load(j);
      states[j] = common ^ terms.of_row(tile, first + j);
    }
    aes::table_rounds<false, 3, 10>(tables, states, keys);
    if (keys.rounds > 10) {
      aes::table_rounds<false, 10, 12>(tables, states, keys);
      if (keys.rounds > 12) aes::table_rounds<false, 12, 14>(tables, states, keys);
    }
#pragma unroll
    for (Block& state : states) {
      state = aes::last_round<false>(tables, state, keys.of_round[keys.rounds]);
    }
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) rows.finish(first, j, in[j], states[j]);
  }
  return rows.sum;
}

template <Fused kFused>
LADDER_INLINE Unreduced by_slices(const Text& text, const aes::CounterTerms& terms,
                                  aes::Tile tile) {
  constexpr int kAtOnce = 4;  // loads in flight that fit in the registers
  const aes::TiledJob& job = constants().job;
  Block keystream[kSlicedBlocks];
  aes::finish_sliced<false>(terms.of_tile(tile), 3, job, constants().sliced_keys, keystream);
  const Block last_key = job.keys.of_round[job.keys.rounds];
  Rows<kFused> rows(text, tile);
#pragma unroll
  for (int first = 0; first < kSlicedBlocks; first += kAtOnce) {
    Block in[kAtOnce];
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) in[j] = rows.load(first + j);
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) {
      rows.finish(0, first + j, in[j], keystream[first + j] ^ last_key);
    }
  }
  return rows.sum;
}

// The blocks before and after the whole bands. They are few, so each gets its own power of H.
// Consecutive warps of them go to different SMs.
template <Fused kFused, class Tables>
LADDER_INLINE void crypt_edges(const Text& text, const Tables& tables, const Secrets& secrets,
                               Word message) {
  const aes::TiledJob& job = constants().job;
  const Word in_bands = job.whole_bands() * kBandBlocks, count = job.whole - in_bands;
  const Word warp = aes::of_first_lane(threadIdx.x / 32);
#pragma unroll 1
  for (Word first = (warp * gridDim.x + blockIdx.x) * 32; first < count;
       first += gridDim.x * kThreads) {
    Element term{};
    if (const Word n = first + threadIdx.x % 32; n < count) {
      const Word i = n < job.head() ? n : n + in_bands;
      const Block in = load_block(text.in, i);
      Block state = job.whitened(job.start() + i);
#pragma unroll 1
      for (int round = 1; round < job.keys.rounds; ++round) {
        state = aes::full_round<false>(tables, state, job.keys.of_round[round]);
      }
      const Block out =
          in ^ aes::last_round<false>(tables, state, job.keys.of_round[job.keys.rounds]);
      store_block(text.out, i, out);
      if constexpr (kFused == Fused::Clmad) {
        term = times_power<Clmad>(element_of(in, out, text.ciphertext), constants().h,
                                  static_cast<Word>(exponent_before(i + 1, job.bytes)));
      }
    }
    if constexpr (kFused == Fused::Clmad) add_to_tag(secrets, message, term);
  }
}

// Tiles follow the counter's lowest 32 bits, and their arithmetic wraps just as GCM's counter does.
template <Fused kFused, int kTables>
__global__ void __launch_bounds__(kThreads, 1)
    hybrid(const Text text, const Secrets secrets, Word message) {
  constexpr bool kHashes = kFused == Fused::Clmad;
  SharedMemory<kTables>& shared = *ladder::dynamic_shared<SharedMemory<kTables>>();
  const aes::TiledJob& job = constants().job;
  const aes::DotTables<kTables> tables;

  const Word origin = (job.start() + job.head()) / kBandBlocks;  // the first whole band
  const auto start_of = [&](unsigned block) -> Word {
    return origin * kStrips + std::uint64_t{job.whole_bands()} * kStrips * block / gridDim.x;
  };
  const Word begin = start_of(blockIdx.x), end = start_of(blockIdx.x + 1);
  if (threadIdx.x == 0) shared.next_tile = begin;
  if constexpr (kHashes) {
    shared.column_sums[threadIdx.x / kRowBlocks][threadIdx.x % kRowBlocks] = 0;
    if (const Word band = begin / kStrips + threadIdx.x; band * kStrips < end) {
      // The weight itself and the row's each bring one H more than their exponents.
      const Word band_end = job.head() + (band - origin + 1) * kBandBlocks;
      shared.of_band[band % kMostBands] =
          times_power<Clmad>(constants().h, constants().h,
                             static_cast<Word>(exponent_before(band_end, job.bytes) - 2));
    }
  }
  tables.template fill<false, kThreads>();
  shared.counter_terms.fill(tables, job);
  shared.counter_terms.fill_bands();
  crypt_edges<kFused>(text, tables, secrets, message);

  const auto drain = [&](auto crypt) {
    const auto draw = [&] { return threadIdx.x % 32 == 0 ? atomicAdd(&shared.next_tile, 1) : 0; };
    for (Word number; (number = aes::of_first_lane(draw())) < end;) {
      const aes::Tile tile = job.tile(number);
      [[maybe_unused]] const Unreduced sum = crypt(tile);
      if constexpr (kHashes) {
        const Element weight = shared.of_band[number / kStrips % kMostBands];
        const Element term = Clmad::product(Clmad::reduced(sum), weight);
        const Half words[] = {term.low, term.low >> 32, term.high, term.high >> 32};
#pragma unroll
        for (int i = 0; i < 4; ++i) {
          atomicXor(&shared.column_sums[i][tile.counter % kRowBlocks], static_cast<Word>(words[i]));
        }
      }
    }
  };
  if (aes::of_first_lane(threadIdx.x / 32) < kSlicedWarps) {
    drain([&](aes::Tile tile) { return by_slices<kFused>(text, shared.counter_terms, tile); });
  } else {
    drain([&](aes::Tile tile) {
      return by_tables<kFused>(text, tables, shared.counter_terms, tile);
    });
  }

  if constexpr (kHashes) {
    __syncthreads();
    if (threadIdx.x >= kRowBlocks) return;
    const auto word = [&](int i) { return shared.column_sums[i][threadIdx.x]; };
    const Element sum{joined(word(1), word(0)), joined(word(3), word(2))};
    add_to_tag(secrets, message,
               times_power<Clmad>(sum, constants().h, kRowBlocks - 1 - threadIdx.x));
  }
}

// Whole waves of one block an SM. A block's tiles may touch two more bands than they fill.
unsigned grid_blocks(std::size_t size) {
  const std::size_t sms = ladder::multiprocessor_count(), bands = size / kBlockBytes / kBandBlocks;
  return sms * ladder::divide_up(bands + 1, sms * (kMostBands - 2));
}

template <Fused kFused, int kTables>
void launch_message(const Batch& batch, Secrets secrets, Word message, cudaStream_t stream) {
  const unsigned stage_threads = 32 * (batch.rounds() + 1);
  ladder::launch(stage_constants<kFused>, {1, stage_threads}, stream, batch, secrets, message);
  LADDER_CHECK(cudaMemcpyToSymbolAsync(constant_bytes, secrets.staging(), sizeof(Constants), 0,
                                       cudaMemcpyDeviceToDevice, stream));
  const Text text{batch.in_of(message), batch.out_of(message),
                  batch.seals() ? kSecondReversed : kFirstReversed};
  const ladder::Grid grid{grid_blocks(batch.size), kThreads, sizeof(SharedMemory<kTables>)};
  ladder::launch(hybrid<kFused, kTables>, grid, stream, text, secrets, message);
}

}  // namespace

void launch_hybrid(const Batch& batch, Secrets secrets, Fused fused, std::size_t shared_bytes,
                   cudaStream_t stream) {
  const bool has_room = shared_bytes >= kHybridSharedBytes;
  const auto launch =
      fused == Fused::No
          ? (has_room ? launch_message<Fused::No, 4> : launch_message<Fused::No, 2>)
          : (has_room ? launch_message<Fused::Clmad, 4> : launch_message<Fused::Clmad, 2>);

  // There is one set of constants, so calls on different streams take turns.
  static std::mutex mutex;
  static cudaEvent_t constants_are_free = nullptr;
  const std::lock_guard lock(mutex);
  if (constants_are_free) {
    LADDER_CHECK(cudaStreamWaitEvent(stream, constants_are_free));
  } else {
    LADDER_CHECK(cudaEventCreateWithFlags(&constants_are_free, cudaEventDisableTiming));
  }
  for (Word message = 0; message < batch.messages; ++message) {
    launch(batch, secrets, message, stream);
  }
  LADDER_CHECK(cudaEventRecord(constants_are_free, stream));
}

double hybrid_instructions(int rounds) { return aes::hybrid_instructions(aes::Mode::Ctr, rounds); }

}  // namespace gcm
