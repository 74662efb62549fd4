// Many streams: a lane updates each, then the whole warp produces each one's keystream in turn.
//
// Shared memory holds only 56 states of HC-128 an SM, so a thread a stream leaves most lanes idle.
// But only the update is serial. The keystream, with all the lookups, can use all 32 lanes, and
// its stores then cover 512 consecutive bytes. Warps share nothing, so no block barrier is needed.
#pragma once

#include "harness/launch.cuh"
#include "hc/window.cuh"

namespace hc {

// Before P and Q lie the last 12 words of the table that is being updated. They also make the
// stride an odd number of 16-byte groups, so the updating lanes meet different banks.
constexpr unsigned kTailWords = 12;
template <class Cipher>
constexpr unsigned kSlotWords = kTailWords + 2 * Cipher::kWords;

// A warp for each of the SM's schedulers.
constexpr unsigned kWarps = 4;

// The keystream of the pass that has just updated `own`; `first` is the number of its first word.
template <class Cipher>
LADDER_INLINE void write_pass(const Sink& sink, std::size_t first, unsigned words, Contiguous tail,
                              Contiguous own, Contiguous other) {
  constexpr unsigned kBatch = 4;  // 16-byte groups a lane: enough lookups to cover their latency
#pragma unroll 1
  for (unsigned start = 4 * (threadIdx.x % 32); start < words; start += 128 * kBatch) {
    uint4 keystream[kBatch];
#pragma unroll
    for (unsigned i = 0; i < kBatch; ++i) {
      const unsigned j = start + 128 * i;
      const uint4 now = own.four(j);
      const uint4 back =
          (i == 0 && j < kTailWords ? tail.from(j) : own.from(j - kTailWords)).four(0);
      keystream[i] =
          make_uint4(now.x ^ Cipher::filter(back.x, other), now.y ^ Cipher::filter(back.y, other),
                     now.z ^ Cipher::filter(back.z, other), now.w ^ Cipher::filter(back.w, other));
    }
    sink.put(first + start, 32, keystream);
  }
}

template <class Cipher>
__global__ void __launch_bounds__(32 * kWarps)
    warp_keystream(const Job job, unsigned block_streams) {
  constexpr unsigned kWords = Cipher::kWords;
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const unsigned first_slot = block_streams * warp / kWarps;
  const std::size_t first_stream = std::size_t{blockIdx.x} * block_streams + first_slot;
  if (first_stream >= job.streams) return;
  const unsigned count = min(job.streams - first_stream,
                             std::size_t{block_streams * (warp + 1) / kWarps - first_slot});
  const auto slot = [&](unsigned i) {
    return Contiguous{ladder::dynamic_shared<Word>() + (first_slot + i) * kSlotWords<Cipher>};
  };

  if (lane < count) window_setup<Cipher>(job, first_stream + lane, slot(lane).from(kTailWords));
  const std::size_t total = ladder::divide_up(job.bytes, sizeof(Word));
#pragma unroll 1
  for (std::size_t done = 0; done < total; done += kWords) {
    const bool is_q = done / kWords % 2;
    const unsigned own = kTailWords + is_q * kWords, other = kTailWords + !is_q * kWords;
    const unsigned words = min(total - done, std::size_t{kWords});
    // So few warps cannot hide device memory's latency, but the update leaves time to fetch ahead.
#pragma unroll 1
    for (unsigned i = 0; job.in && i < count; ++i) {
      Sink(job, first_stream + i).expect(done + lane * (kWords / 32));
    }
    if (lane < count) {
      const Contiguous mine = slot(lane);
#pragma unroll
      for (unsigned i = 0; i < kTailWords; i += 4)
        mine.four(i) = mine.four(own + kWords - kTailWords + i);
      window_pass<Cipher>(is_q, mine.from(own), mine.from(own), mine.from(other), words,
                          [](unsigned, const Word*) {});
    }
    __syncwarp();
#pragma unroll 1
    for (unsigned i = 0; i < count; ++i) {
      write_pass<Cipher>(Sink(job, first_stream + i), done, words, slot(i), slot(i).from(own),
                         slot(i).from(other));
    }
    __syncwarp();
  }
}

// Takes as few waves of blocks as shared memory allows, and spreads the streams evenly over them.
template <class Cipher>
void launch_warp_keystream(const Job& job, cudaStream_t stream) {
  if (job.streams == 0) return;
  constexpr std::size_t kSlotBytes = kSlotWords<Cipher> * sizeof(Word);
  const std::size_t sms = ladder::multiprocessor_count();
  const std::size_t waves =
      ladder::divide_up(job.streams, sms * (ladder::max_shared_bytes_per_block() / kSlotBytes));
  const unsigned block_streams = ladder::divide_up(job.streams, sms * waves);
  const unsigned blocks = ladder::divide_up(job.streams, block_streams);
  ladder::launch(warp_keystream<Cipher>, {blocks, 32 * kWarps, block_streams * kSlotBytes}, stream,
                 job, block_streams);
}

}  // namespace hc
