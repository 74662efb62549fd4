// Many streams: one warp updates all of a block's, and the others write their keystream behind it.
//
// Within a pass both only read the other table, so they need not take turns. The updater announces
// each chunk at a barrier of its own, and waits only where the tables change roles.
#pragma once

#include <type_traits>

#include "device/named_barrier.cuh"
#include "hc/pieces.cuh"
#include "hc/slot.cuh"

namespace hc {

template <class Cipher, unsigned kWriters>
class TrailingWriters {
  static constexpr unsigned kWords = Cipher::kWords;
  static constexpr unsigned kChunkWords = 128;  // 16 bytes for each lane of a writer

 public:
  static constexpr unsigned kThreads = 32 * (1 + kWriters);
  static constexpr unsigned kMostStreams =
      28;  // what fits Hopper's shared memory, for each updater

  LADDER_INLINE static void update(const Job& job, std::size_t stream) {
    const Slot<Cipher> own(threadIdx.x);
    own.set_up(job, stream);
    for_each_pass(job, [&](std::size_t, bool is_q, unsigned words) {
      const auto announce = [](unsigned done) {
        if (done % kChunkWords == 0) chunk_done(done / kChunkWords - 1).arrive();
      };
      // With a constant direction, one of HC-128's rotations becomes part of an addition.
      if (std::is_same_v<Cipher, Hc128> && is_q) {
        own.update(true, words, announce);
      } else {
        own.update(is_q, words, announce);
      }
    });
  }

  // Each writer takes every kWriters-th of the block's `count` streams.
  LADDER_INLINE static void write(const Job& job, std::size_t first_stream, unsigned count,
                                  unsigned writer) {
    const unsigned own = (count + kWriters - 1 - writer) / kWriters;
    with_pieces(SomeStreams<kEach>(job, first_stream + writer, kWriters, own),
                [&](auto pieces) { write_pieces(job, own, writer, pieces); });
  }

 private:
  static constexpr unsigned kEach = ladder::divide_up(kMostStreams, kWriters);

  template <class Pieces>
  LADDER_INLINE static void write_pieces(const Job& job, unsigned own, unsigned writer,
                                         Pieces& pieces) {
    for_each_pass(job, [&](std::size_t done, bool is_q, unsigned words) {
#pragma unroll 1
      for (unsigned start = 0; start < words; start += kChunkWords) {
        const unsigned j = start + 4 * (threadIdx.x % 32);
        pieces.fetch((done + j) * sizeof(Word));
        chunk_done(start / kChunkWords).arrive_and_wait();
        uint4 keystream[kEach];
#pragma unroll
        for (unsigned i = 0; i < kEach; ++i) {
          // A branch would keep the streams' lookups from overlapping. In a missing stream's place
          // all lanes read the same words, which costs no conflicts.
          const bool exists = i < own;
          keystream[i] =
              Slot<Cipher>(exists ? writer + i * kWriters : 0).four_words(is_q, exists ? j : start);
        }
        pieces.put((done + j) * sizeof(Word), keystream);
      }
    });
  }

  LADDER_INLINE static ladder::NamedBarrier chunk_done(unsigned chunk) {
    return {1 + chunk, 1 + kWriters};
  }

  // Calls `pass(words before it, is_q, its words in whole chunks)`.
  template <class Pass>
  LADDER_INLINE static void for_each_pass(const Job& job, Pass pass) {
    const std::size_t total =
        ladder::divide_up(job.bytes, kChunkWords * sizeof(Word)) * kChunkWords;
#pragma unroll 1
    for (std::size_t done = 0; done < total; done += kWords) {
      pass(done, done / kWords % 2, min(total - done, std::size_t{kWords}));
      ladder::NamedBarrier{1 + kWords / kChunkWords, 1 + kWriters}.arrive_and_wait();
    }
  }
};

template <class Cipher, unsigned kWriters, unsigned kResident>
__global__ void __launch_bounds__(TrailingWriters<Cipher, kWriters>::kThreads, kResident)
    trailing_writers(const Job job, unsigned block_streams) {
  const std::size_t first_stream = std::size_t{blockIdx.x} * block_streams;
  const unsigned count = min(job.streams - first_stream, std::size_t{block_streams});
  if (const unsigned warp = ladder::warp_index(); warp > 0) {
    TrailingWriters<Cipher, kWriters>::write(job, first_stream, count, warp - 1);
  } else if (threadIdx.x < count) {
    TrailingWriters<Cipher, kWriters>::update(job, first_stream + threadIdx.x);
  }
}

// With kResident blocks on an SM.
template <class Cipher, unsigned kWriters, unsigned kResident>
void launch_trailing_writers(const Job& job, cudaStream_t stream) {
  if (job.streams == 0) return;
  const unsigned block_streams = std::min(streams_a_block<Cipher>(job, kResident),
                                          TrailingWriters<Cipher, kWriters>::kMostStreams);
  const unsigned blocks = ladder::divide_up(job.streams, block_streams);
  ladder::launch(
      trailing_writers<Cipher, kWriters, kResident>,
      {blocks, TrailingWriters<Cipher, kWriters>::kThreads, block_streams * Slot<Cipher>::kBytes},
      stream, job, block_streams);
}

}  // namespace hc
