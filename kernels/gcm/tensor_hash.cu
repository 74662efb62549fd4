// A product with a fixed power of H is linear in a block's bits: a matrix of 128 by 128 bits. The
// one-bit mma counts the ones in an AND, so the lowest bit of its result is such a product's.
//
// A warp runs Horner's rule in 16 strands, one to a row of the mma. A step takes a strand's sum and
// its next four blocks to  sum H^64 + a H^48 + b H^32 + c H^16 + d.  The matrices absorb the order
// of bits, so blocks go in as they lie in memory, and each lane gets back the very word of the sum
// that it must supply next.
#include "gcm/tensor_hash.hpp"

#include "gcm/terms.cuh"

namespace gcm {
namespace {

constexpr unsigned kWarps = 16;  // one for each word of each matrix
constexpr int kMatrices = 4, kStepBlocks = 64;
constexpr int kColumnGroups = 16;  // an mma gives 8 of a sum's 128 bits

// Lane 4 g + t holds word t of both 128-bit halves of rows g and g + 8 of `a`, and of column g of
// `b`. It gets columns 2 t and 2 t + 1 of those two rows.
#if __CUDA_ARCH__ >= 800 && !defined(LADDER_EMULATION)
LADDER_INLINE void add_and_counts(Word (&counts)[4], const Word (&a)[4], Word b0, Word b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(counts[0]), "+r"(counts[1]), "+r"(counts[2]), "+r"(counts[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}
#else
__device__ __noinline__ void add_and_counts(Word (&counts)[4], const Word (&a)[4], Word b0,
                                            Word b1) {
  const unsigned lane = threadIdx.x % 32;
#pragma unroll 1
  for (unsigned t = 0; t < 4; ++t) {
    Half rows[2], columns[2];
    for (unsigned i = 0; i < 2; ++i) {
      rows[i] = __shfl_sync(~0u, joined(a[i + 2], a[i]), lane / 4 * 4 + t);
      columns[i] = __shfl_sync(~0u, joined(b1, b0), (lane % 4 * 2 + i) * 4 + t);
    }
    for (int i = 0; i < 4; ++i) counts[i] += __popcll(rows[i / 2] & columns[i % 2]);
  }
}
#endif

// A block with this one word.
LADDER_INLINE Element with_word(unsigned t, Word word) {
  return element_of({{t == 0 ? word : 0, t == 1 ? word : 0, t == 2 ? word : 0, t == 3 ? word : 0}});
}

class Matrices {
 public:
  // Every thread of the block calls this. Each multiplies one bit, and ballots transpose the lot.
  LADDER_INLINE explicit Matrices(Element h) {
    __shared__ Word by_output_bit[kMatrices][128][4];
    const unsigned lane = threadIdx.x % 32, matrix = threadIdx.x / 128, t = threadIdx.x / 32 % 4;
    const Block image =
        block_of(times_power<Portable>(with_word(t, 1u << lane), h, 16 * (kMatrices - matrix)));
#pragma unroll
    for (int word = 0; word < 4; ++word) {
      Word own = 0;
#pragma unroll 4
      for (unsigned bit = 0; bit < 32; ++bit) {
        const Word inputs = __ballot_sync(~0u, image.columns[word] >> bit & 1);
        if (bit == lane) own = inputs;
      }
      by_output_bit[matrix][32 * word + lane][t] = own;
    }
    __syncthreads();
    // Column c of group n is bit 2 n + c % 2 of word c / 2.
#pragma unroll
    for (int i = 0; i < kMatrices * kColumnGroups; ++i) {
      const int m = i / kColumnGroups, n = i % kColumnGroups;
      words_[m][n] = by_output_bit[m][lane / 8 * 32 + 2 * n + lane / 4 % 2][lane % 4];
    }
  }

  // `blocks[i]` is this lane's word of block 8 i + lane / 4.
  LADDER_INLINE void step(Word (&sums)[2], const Word (&blocks)[8]) const {
    const Word early[] = {sums[0], sums[1], blocks[0], blocks[1]};
    const Word late[] = {blocks[2], blocks[3], blocks[4], blocks[5]};
#pragma unroll
    for (int n = 0; n < kColumnGroups; ++n) {
      Word counts[4] = {};
      add_and_counts(counts, late, words_[2][n], words_[3][n]);
      add_and_counts(counts, early, words_[0][n], words_[1][n]);
#pragma unroll
      for (int i = 0; i < 4; ++i) sums[i / 2] = __funnelshift_r(sums[i / 2], counts[i], 1);
    }
    sums[0] ^= blocks[6], sums[1] ^= blocks[7];
  }

 private:
  Word words_[kMatrices][kColumnGroups];
};

__global__ void __launch_bounds__(32 * kWarps, 1)
    tensor_hash(const Batch batch, const Secrets secrets, const Tasks tasks) {
  const Word message = tasks.message(blockIdx.x);
  const Span span = tasks.span(blockIdx.x, batch.length(message) / kBlockBytes);
  if (span.count == 0) return;
  const Element h = secrets.at<Element>(Secrets::kH, message);
  const Matrices matrices(h);
  const Span part = WarpParts<kWarps>::part(span, threadIdx.x / 32, kStepBlocks);

  // Zeros before the part change nothing, and let it end with a step.
  constexpr int kStepWords = 4 * kStepBlocks, kAhead = 3;  // steps whose loads are in flight
  const int lane = threadIdx.x % 32, words = 4 * part.count;
  const Word* text = reinterpret_cast<const Word*>(batch.ciphertext_of(message)) + 4 * part.begin;
  const int first =
      -((kAhead * kStepWords - words % (kAhead * kStepWords)) % (kAhead * kStepWords));
  Word sums[2] = {}, blocks[kAhead][8];
#pragma unroll
  for (int i = 0; i < 8 * kAhead; ++i) {
    const int at = first + 32 * i + lane;
    blocks[i / 8][i % 8] = at >= 0 && at < words ? text[at] : 0;
  }
#pragma unroll 1
  for (int next = first + kAhead * kStepWords; next <= words; next += kAhead * kStepWords) {
    const Word* ahead = text + next + lane;
#pragma unroll
    for (int s = 0; s < kAhead; ++s) {
      matrices.step(sums, blocks[s]);
#pragma unroll
      for (int i = 0; i < 8; ++i) {
        if (next < words) blocks[s][i] = ahead[s * kStepWords + 32 * i];
      }
    }
  }

  const Element earlier = times_power<Portable>(with_word(lane % 4, sums[0]), h, 8);
  const Element own =
      times_power<Portable>(earlier ^ with_word(lane % 4, sums[1]), h, 7 - lane / 4);
  WarpParts<kWarps>::add(batch, secrets, message, part, own);
}

}  // namespace

void launch_tensor_hash(const Batch& batch, Secrets secrets, cudaStream_t stream) {
  constexpr std::size_t kMostSpanBlocks = 1 << 26;  // so that a warp's words are counted by an int
  const Tasks tasks(batch.messages, batch.size / kBlockBytes, ladder::multiprocessor_count(),
                    kWarps * kStepBlocks, kMostSpanBlocks);
  ladder::launch(tensor_hash, {tasks.count, 32 * kWarps}, stream, batch, secrets, tasks);
}

}  // namespace gcm
