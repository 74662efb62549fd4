// A thread's 16 bytes of result at one position in several streams.
#pragma once

#include "hc/output.cuh"

namespace hc {

template <unsigned kCount>
class Pieces {
 public:
  // For the streams `first`, `first + stride` and so on, of which only the first `count` exist.
  LADDER_INLINE Pieces(const Job& job, std::size_t first, unsigned stride, unsigned count)
      : job_(job), start_(first * job.bytes), step_(stride * job.bytes), count_(count) {}

  // Starts the message's loads for the bytes from `at`, which then overlap the keystream's work.
  LADDER_INLINE void fetch(std::size_t at) {
    if (!job_.in || !is_whole(at)) return;
    const Byte* in = job_.in + start_ + at;
#pragma unroll
    for (unsigned i = 0; i < kCount; ++i, in += step_) {
      if (i < count_) message_[i] = *reinterpret_cast<const uint4*>(in);
    }
  }

  // After `fetch`, with the same `at`. What lies past the end of a stream is dropped.
  LADDER_INLINE void put(std::size_t at, uint4 (&keystream)[kCount]) const {
    if (!is_whole(at)) return put_ragged(at, keystream);
    Byte* out = job_.out + start_ + at;
#pragma unroll
    for (unsigned i = 0; i < kCount; ++i, out += step_) {
      const uint4 m = message_[i], k = keystream[i];
      if (i < count_)
        *reinterpret_cast<uint4*>(out) = make_uint4(k.x ^ m.x, k.y ^ m.y, k.z ^ m.z, k.w ^ m.w);
    }
  }

 private:
  LADDER_INLINE bool is_whole(std::size_t at) const {
    return at < (job_.bytes % sizeof(uint4) == 0 ? job_.bytes : 0);
  }

  LADDER_INLINE void put_ragged(std::size_t at, const uint4 (&keystream)[kCount]) const {
    if (at >= job_.bytes) return;
    const std::size_t end = min(at + sizeof(uint4), job_.bytes);
#pragma unroll
    for (unsigned i = 0; i < kCount; ++i) {
      const std::size_t start = start_ + i * step_;
      if (i < count_) put_bytes(job_.in, job_.out, start + at, start + end, keystream[i]);
    }
  }

  const Job& job_;
  std::size_t start_, step_;
  unsigned count_;
  uint4 message_[kCount] = {};  // stays zero for the keystream alone
};

}  // namespace hc
