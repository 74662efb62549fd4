// A stream's tables in shared memory, which one lane updates and a whole warp turns into keystream.
#pragma once

#include <algorithm>

#include "device/launch.cuh"
#include "hc/window.cuh"

namespace hc {

template <class Cipher>
class Slot {
  static constexpr unsigned kWords = Cipher::kWords;
  // Before P and Q lie the last 12 words of the table that is being updated. They also make the
  // stride an odd number of 16-byte groups, so the updating lanes meet different banks.
  static constexpr unsigned kTailWords = 12;

 public:
  static constexpr std::size_t kBytes = (kTailWords + 2 * kWords) * sizeof(Word);

  // The block's slots lie back to back in its dynamic shared memory.
  LADDER_INLINE explicit Slot(unsigned number)
      : tail_{ladder::dynamic_shared<Word>() + number * unsigned{kBytes / sizeof(Word)}} {}

  LADDER_INLINE void set_up(const Job& job, std::size_t stream) const {
    window_setup<Cipher>(job, stream, table(false));
  }

  LADDER_INLINE void update(bool is_q, unsigned words) const {
    update(is_q, words, [](unsigned) {});
  }

  // After each sixteen words, `progress` gets the number that are done.
  template <class Progress>
  LADDER_INLINE void update(bool is_q, unsigned words, Progress progress) const {
    const Contiguous own = table(is_q);
#pragma unroll
    for (unsigned i = 0; i < kTailWords; i += 4) tail_.four(i) = own.four(kWords - kTailWords + i);
    window_pass<Cipher>(is_q, own, own, table(!is_q), words,
                        [&](unsigned j, const Word*) { progress(j + 16); });
  }

  // The keystream of that update's words j to j + 3.
  LADDER_INLINE uint4 four_words(bool is_q, unsigned j, bool may_be_first = true) const {
    const Contiguous own = table(is_q), other = table(!is_q);
    const uint4 now = own.four(j);
    const uint4 back =
        (may_be_first && j < kTailWords ? tail_.from(j) : own.from(j - kTailWords)).four(0);
    return make_uint4(now.x ^ Cipher::filter(back.x, other), now.y ^ Cipher::filter(back.y, other),
                      now.z ^ Cipher::filter(back.z, other), now.w ^ Cipher::filter(back.w, other));
  }

  // For a whole warp: the keystream of that update, which starts at the stream's word `first`.
  LADDER_INLINE void write(const Sink& sink, bool is_q, std::size_t first, unsigned words) const {
    constexpr unsigned kBatch = 4;  // 16-byte groups a lane: enough lookups to cover their latency
#pragma unroll 1
    for (unsigned start = 4 * (threadIdx.x % 32); start < words; start += 128 * kBatch) {
      uint4 keystream[kBatch];
#pragma unroll
      for (unsigned i = 0; i < kBatch; ++i)
        keystream[i] = four_words(is_q, start + 128 * i, i == 0);
      sink.put(first + start, 32, keystream);
    }
  }

  // For a whole warp. So few warps cannot hide device memory's latency, but an update leaves time
  // to fetch the message of its pass.
  LADDER_INLINE static void expect(const Sink& sink, std::size_t first) {
    sink.expect(first + threadIdx.x % 32 * (kWords / 32));
  }

 private:
  LADDER_INLINE Contiguous table(bool is_q) const { return tail_.from(kTailWords + is_q * kWords); }

  Contiguous tail_;
};

// A block's streams, with `resident` blocks on an SM: as few waves as shared memory allows, and
// the streams spread evenly over them.
template <class Cipher>
unsigned streams_a_block(const Job& job, unsigned resident) {
  constexpr std::size_t kReservedBytes = 1024;  // what each further block costs an SM
  const std::size_t room = ladder::max_shared_bytes_per_block() - (resident - 1) * kReservedBytes;
  const std::size_t slots = std::max<std::size_t>(room / resident / Slot<Cipher>::kBytes, 1);
  const std::size_t wave = ladder::multiprocessor_count() * resident;
  return ladder::divide_up(job.streams, wave * ladder::divide_up(job.streams, wave * slots));
}

}  // namespace hc
