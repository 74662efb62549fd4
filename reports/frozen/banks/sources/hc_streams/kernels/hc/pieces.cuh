// A thread's 16 bytes of result at one position in several streams.
//
// Each class has `fetch(at)`, which may start the message's loads for the bytes from `at`, and then
// `put(at, keystream)`, which drops what lies past the end of a stream.
#pragma once

#include "device/ptx.cuh"
#include "hc/job.hpp"

namespace hc {

// The streams `first`, `first + stride` and so on, of which only the first `count` exist.
template <unsigned kCount>
class SomeStreams {
 public:
  LADDER_INLINE SomeStreams(const Job& job, std::size_t first, unsigned stride, unsigned count)
      : job(job), start_(first * job.bytes), step_(stride * job.bytes), count_(count) {}

  // Calls `use(i, where stream i has that byte)`.
  template <class Pointer, class Use>
  LADDER_INLINE void for_each(Pointer at, Use use) const {
    at += start_;
#pragma unroll
    for (unsigned i = 0; i < kCount; ++i, at += step_) {
      if (i < count_) use(i, at);
    }
  }

  const Job& job;

 private:
  std::size_t start_, step_;
  unsigned count_;
};

// Of streams whose length is a multiple of 16.
template <unsigned kCount, bool kEncrypts>
struct WholePieces {
  SomeStreams<kCount> streams;
  uint4 message[kCount] = {};

  LADDER_INLINE void fetch(std::size_t at) {
    if (!kEncrypts || at >= streams.job.bytes) return;
    streams.for_each(streams.job.in + at, [&](unsigned i, const Byte* in) {
      message[i] = *reinterpret_cast<const uint4*>(in);
    });
  }

  LADDER_INLINE void put(std::size_t at, const uint4 (&keystream)[kCount]) const {
    if (at >= streams.job.bytes) return;
    streams.for_each(streams.job.out + at, [&](unsigned i, Byte* out) {
      const uint4 m = message[i], k = keystream[i];
      *reinterpret_cast<uint4*>(out) = make_uint4(k.x ^ m.x, k.y ^ m.y, k.z ^ m.z, k.w ^ m.w);
    });
  }
};

// Of any others: by words if those are aligned, else by bytes.
template <unsigned kCount>
struct RaggedPieces {
  SomeStreams<kCount> streams;

  LADDER_INLINE void fetch(std::size_t at) const {
    if (!streams.job.in || at >= streams.job.bytes) return;
    streams.for_each(streams.job.in + at,
                     [](unsigned, const Byte* in) { ladder::prefetch_to_l2(in); });
  }

  LADDER_INLINE void put(std::size_t at, uint4 (&keystream)[kCount]) const {
    const std::size_t end = min(at + sizeof(uint4), streams.job.bytes);
    streams.job.bytes % sizeof(Word) == 0 ? put_each<Word>(at, end, keystream)
                                          : put_each<Byte>(at, end, keystream);
  }

 private:
  // Shifts the keystream instead of indexing it, which would move it to local memory.
  template <class T>
  LADDER_INLINE void put_each(std::size_t at, std::size_t end, uint4 (&keystream)[kCount]) const {
    const auto shifted = [](Word low, Word high) -> Word {
      return (std::uint64_t{high} << 32 | low) >> 8 * sizeof(T);
    };
#pragma unroll 1
    for (; at < end; at += sizeof(T)) {
      T message[kCount] = {};
      if (streams.job.in) {
        streams.for_each(streams.job.in + at, [&](unsigned i, const Byte* in) {
          message[i] = *reinterpret_cast<const T*>(in);
        });
      }
      streams.for_each(streams.job.out + at, [&](unsigned i, Byte* out) {
        uint4& k = keystream[i];
        *reinterpret_cast<T*>(out) = message[i] ^ k.x;
        k = make_uint4(shifted(k.x, k.y), shifted(k.y, k.z), shifted(k.z, k.w), shifted(k.w, 0));
      });
    }
  }
};

// Calls `use(pieces)`. With a loop for each kind, none pays for the others' registers and branches.
template <unsigned kCount, class Use>
LADDER_INLINE void with_pieces(const SomeStreams<kCount>& streams, Use use) {
  if (streams.job.bytes % sizeof(uint4) != 0) return use(RaggedPieces<kCount>{streams});
  if (streams.job.in) return use(WholePieces<kCount, true>{streams});
  use(WholePieces<kCount, false>{streams});
}

}  // namespace hc
