// Carry-less multiplication: a product in twelve clmad instructions.
//
// The pass is bound by device memory, as on tensor cores, so expect little gain. But it needs no
// matrix and few registers, which lets the next step move it into the cipher.
//
// Requires: CUDA 13.3, sm_80
#include "gcm/step.cuh"
#include "gcm/terms.cuh"

using namespace gcm;

constexpr unsigned kThreads = 256, kWarpsAnSm = 32;

__global__ void __launch_bounds__(kThreads, 32 * kWarpsAnSm / kThreads)
    hash(const Batch batch, const Secrets secrets, const Tasks tasks) {
  const Word task = ladder::global_thread_index() / 32;
  if (task >= tasks.count) return;
  const Word message = tasks.message(task);
  const Span span = tasks.span(task, batch.length(message) / kBlockBytes);
  const Element h = secrets.at<Element>(Secrets::kH, message);
  const Element stride = secrets.at<Element>(Secrets::kHToThe32, message);
  const Element own = hash_strands<Clmad>(
      span, h, [&](std::uint64_t i) { return load_block(batch.ciphertext_of(message), i); },
      [&](Element sum) { return Clmad::product(sum, stride); });
  add_to_tag(secrets, message,
             times_power<Clmad>(own, h, exponent_before(span.end(), batch.length(message))));
}

struct Step : TwoPasses {
  void launch_hash(cudaStream_t stream) const override {
    const Tasks tasks(messages, size / kBlockBytes, kWarpsAnSm * ladder::multiprocessor_count(), 32,
                      1 << 16);
    ladder::launch(hash, ladder::cover(std::size_t{32} * tasks.count, kThreads), stream, batch(),
                   secrets(), tasks);
  }
};

LADDER_VARIANT(Step)
