// Powers of H: every lane hashes a strand of its own, and a power of H puts it in its place.
//
// A lane takes every 32nd block of its warp's part, so the table holds products with H^32. Each
// block still costs 32 lookups of 16 bytes, so expect the shared-memory pipe to be full.
#include "gcm/product_table.cuh"
#include "gcm/step.cuh"
#include "gcm/terms.cuh"

using namespace gcm;

constexpr unsigned kThreads = ProductTable::kEntries;
using Parts = WarpParts<kThreads / 32>;

__global__ void __launch_bounds__(kThreads, 2)
    hash(const Batch batch, const Secrets secrets, const Tasks tasks) {
  __shared__ ProductTable table;
  const Word message = tasks.message(blockIdx.x);
  const Span span = tasks.span(blockIdx.x, batch.length(message) / kBlockBytes);
  if (span.count == 0) return;
  table.fill(secrets.at<Element>(Secrets::kHToThe32, message));
  const Span part = Parts::part(span, threadIdx.x / 32, 32);
  const Element own = hash_strands<Portable>(
      part, secrets.at<Element>(Secrets::kH, message),
      [&](std::uint64_t i) { return load_block(batch.ciphertext_of(message), i); },
      [&](Element sum) { return table.times(sum); });
  Parts::add(batch, secrets, message, part, own);
}

struct Step : TwoPasses {
  void launch_hash(cudaStream_t stream) const override {
    const Tasks tasks(messages, size / kBlockBytes, 2 * ladder::multiprocessor_count(), kThreads,
                      1 << 26);
    ladder::launch(hash, {tasks.count, kThreads}, stream, batch(), secrets(), tasks);
  }
};

LADDER_VARIANT(Step)
