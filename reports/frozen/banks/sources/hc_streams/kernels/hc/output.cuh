// Writes a stream's result, at any length and alignment.
#pragma once

#include "device/ptx.cuh"
#include "hc/job.hpp"

namespace hc {

// Bytes [at, end) with the keystream `k`. Out of line, so that the rare case costs the kernels
// neither registers nor instruction cache.
inline __device__ __attribute__((noinline)) void put_bytes(const Byte* in, Byte* out,
                                                           std::size_t at, std::size_t end,
                                                           uint4 k) {
#pragma unroll 1
  for (; at < end; ++at) {
    out[at] = (in ? in[at] : 0) ^ (k.x & 0xff);
    k = make_uint4(k.x >> 8 | k.y << 24, k.y >> 8 | k.z << 24, k.z >> 8 | k.w << 24, k.w >> 8);
  }
}

class Sink {
 public:
  LADDER_INLINE Sink(const Job& job, std::size_t stream)
      : in_(job.in ? job.in + stream * job.bytes : nullptr),
        out_(job.out + stream * job.bytes),
        bytes_(job.bytes) {}

  // Announces that the message's word `index` will be needed soon.
  LADDER_INLINE void expect(std::size_t index) const {
    if (in_ && index * sizeof(Word) < bytes_) ladder::prefetch_to_l2(in_ + index * sizeof(Word));
  }

  // Keystream word number `index`. What lies past the end of the stream is dropped.
  LADDER_INLINE void put(std::size_t index, Word keystream) const {
    const std::size_t at = index * sizeof(Word);
    if (!holds(at, sizeof(Word)))
      return put_ragged(at, sizeof(Word), make_uint4(keystream, 0, 0, 0));
    if (in_) keystream ^= *reinterpret_cast<const Word*>(in_ + at);
    *reinterpret_cast<Word*>(out_ + at) = keystream;
  }

  // kCount groups of four words, the first at `index` and each next one `stride` groups on.
  template <int kCount>
  LADDER_INLINE void put(std::size_t index, unsigned stride, uint4 (&keystream)[kCount]) const {
    const std::size_t at = index * sizeof(Word);
    if (holds(at + (kCount - 1) * stride * sizeof(uint4), sizeof(uint4))) {
      if (in_) {
#pragma unroll
        for (int i = 0; i < kCount; ++i) {
          const uint4 m = reinterpret_cast<const uint4*>(in_ + at)[i * stride], k = keystream[i];
          keystream[i] = make_uint4(k.x ^ m.x, k.y ^ m.y, k.z ^ m.z, k.w ^ m.w);
        }
      }
#pragma unroll
      for (int i = 0; i < kCount; ++i)
        reinterpret_cast<uint4*>(out_ + at)[i * stride] = keystream[i];
      return;
    }
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      uint4 one[] = {keystream[i]};
      if constexpr (kCount > 1) {
        put(index + 4 * i * stride, 0, one);
      } else {
        put_ragged(at, sizeof(uint4), one[0]);
      }
    }
  }

 private:
  // Whether one aligned access of that width fits at that offset.
  LADDER_INLINE bool holds(std::size_t at, std::size_t width) const {
    return at + width <= bytes_ && reinterpret_cast<std::uintptr_t>(out_) % width == 0;
  }

  LADDER_INLINE void put_ragged(std::size_t at, std::size_t width, uint4 keystream) const {
    if (at < bytes_) put_bytes(in_, out_, at, min(at + width, bytes_), keystream);
  }

  const Byte* in_;
  Byte* out_;
  std::size_t bytes_;
};

}  // namespace hc
