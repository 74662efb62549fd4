// GHASH in parallel. The tag is an XOR of terms, one for each block: the block times the power of H
// that counts the blocks from it to the end. So any warp may add any blocks, in any order.
#pragma once

#include <algorithm>

#include "gcm/blocks.cuh"
#include "gcm/field.cuh"
#include "gcm/secrets.hpp"

namespace gcm {

// Of the block before `end`, in a message of `bytes`. The block of lengths comes last, with H^1.
LADDER_INLINE std::uint64_t exponent_before(std::uint64_t end, std::size_t bytes) {
  return ladder::divide_up(bytes, kBlockBytes) - end + 2;
}

// A whole warp calls this.
LADDER_INLINE void add_to_tag(const Secrets& secrets, Word message, Element terms) {
  const Element sum = warp_sum(terms);
  const unsigned lane = threadIdx.x % 32;
  auto* tag = reinterpret_cast<unsigned long long*>(&secrets.at<Element>(Secrets::kTag, message));
  if (lane < 2) atomicXor(tag + lane, static_cast<unsigned long long>(lane ? sum.high : sum.low));
}

// Blocks [begin, begin + count) of a message.
struct Span {
  std::uint64_t begin;
  Word count;

  LADDER_INLINE std::uint64_t end() const { return begin + count; }

  // Of `blocks`, the `number`th span of `each`, which may be empty.
  LADDER_INLINE static Span of(std::uint64_t blocks, Word number, Word each) {
    const std::uint64_t begin = std::uint64_t{number} * each;
    if (begin >= blocks) return {blocks, 0};
    return {begin, blocks - begin < each ? static_cast<Word>(blocks - begin) : each};
  }
};

// Cuts every message into as many equal spans, which are the tasks of warps or of thread blocks.
// Neighbouring tasks are of different messages, so the empty spans of short ones spread evenly.
struct Tasks {
  Word messages, count, blocks_each;

  // Spans are multiples of `grain`, and up to `most`. They are shorter if that fills the last wave
  // of `workers`, of whom most would otherwise idle while a few finish.
  Tasks(std::size_t message_count, std::size_t blocks, std::size_t workers, std::size_t grain,
        std::size_t most)
      : messages(message_count) {
    const std::size_t fewest = ladder::divide_up(blocks, most);
    const std::size_t spans =
        ladder::divide_up(fewest * message_count, workers) * workers / message_count;
    const std::size_t grains = ladder::divide_up(blocks, grain * std::max<std::size_t>(spans, 1));
    blocks_each = grain * std::max<std::size_t>(grains, 1);
    count = messages * ladder::divide_up(blocks, blocks_each);
  }

  LADDER_INLINE Word message(Word task) const { return task % messages; }
  LADDER_INLINE Span span(Word task, std::uint64_t blocks) const {
    return Span::of(blocks, task / messages, blocks_each);
  }
};

// Horner's rule in 32 strands: a lane takes every 32nd block of the span, and `step` multiplies by
// H^32. The result, summed over the lanes, counts the span's last block once.
template <class Field, class Load, class Step>
LADDER_INLINE Element hash_strands(Span span, Element h, Load load, Step step) {
  constexpr int kAtOnce = 4;  // loads in flight
  const unsigned lane = threadIdx.x % 32;
  Element sum{};
#pragma unroll 1
  for (Word first = lane; first < span.count; first += 32 * kAtOnce) {
    Block blocks[kAtOnce] = {};
#pragma unroll
    for (int i = 0; i < kAtOnce; ++i) {
      if (first + 32 * i < span.count) blocks[i] = load(span.begin + first + 32 * i);
    }
#pragma unroll
    for (int i = 0; i < kAtOnce; ++i) {
      if (first + 32 * i < span.count) sum = step(sum) ^ element_of(blocks[i]);
    }
  }
  return times_power<Field>(sum, h, (span.count - 1 - lane) % 32);
}

// For a thread block that hashes one span: each warp's part, and the end of the work.
template <unsigned kWarps>
struct WarpParts {
  LADDER_INLINE static Span part(Span span, unsigned warp, Word grain) {
    const Word each = grain * ladder::divide_up(span.count, grain * kWarps);
    const Span within = Span::of(span.count, warp, each);
    return {span.begin + within.begin, within.count};
  }

  // Every thread calls this. A power of H costs a warp as much as a lane, so one warp does all.
  LADDER_INLINE static void add(const Batch& batch, const Secrets& secrets, Word message, Span part,
                                Element of_lane) {
    __shared__ Element sums[kWarps];
    __shared__ std::uint64_t ends[kWarps];
    const Element sum = warp_sum(of_lane);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum, ends[threadIdx.x / 32] = part.end();
    __syncthreads();
    if (threadIdx.x >= 32) return;
    Element term{};
    if (threadIdx.x < kWarps) {
      term = times_power<Portable>(sums[threadIdx.x], secrets.at<Element>(Secrets::kH, message),
                                   exponent_before(ends[threadIdx.x], batch.length(message)));
    }
    add_to_tag(secrets, message, term);
  }
};

}  // namespace gcm
