#include "gcm/gcm.hpp"

#include <stdexcept>

#include "gcm/batched.hpp"
#include "gcm/features.cuh"
#include "gcm/hybrid.hpp"
#include "gcm/set_up.hpp"
#include "gcm/tensor_hash.hpp"

namespace gcm {
namespace {

// From these lengths on, a kernel's higher rate repays its start on an H100. The hybrid starts anew
// for each further message, and the batched kernel once for all.
constexpr std::size_t kFusedHybridFrom = 8 << 20, kPlainHybridFrom = 32 << 20;
constexpr std::size_t kFurtherHybridFrom = 56 << 20;
constexpr std::size_t kTensorHashFrom = 256 << 10;

std::string broken_rule(const Batch& batch, const void* scratch) {
  const auto address = [](const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
  };
  if (auto reason = refusal(batch.messages, batch.size, batch.keys.bytes, batch.ivs.bytes);
      !reason.empty()) {
    return reason;
  }
  if (!scratch || !batch.accepted || !batch.keys.data || !batch.ivs.data) {
    return "scratch, accepted, keys and ivs must all be given";
  }
  const std::size_t addresses = address(batch.in) | address(batch.out) | address(scratch);
  if ((addresses | batch.in_stride | batch.out_stride) % kBlockBytes != 0) {
    return "in, out, their strides and scratch must be multiples of 16";
  }
  const std::size_t of_boxes = batch.seals() ? batch.out_stride : batch.in_stride;
  const std::size_t of_messages = batch.seals() ? batch.in_stride : batch.out_stride;
  if (batch.messages > 1 && (of_messages < batch.size || of_boxes < batch.size + kTagBytes)) {
    return "the strides must leave room for `size` bytes a message, and 16 more a box";
  }
  if (batch.messages > 1 && batch.in == batch.out && of_boxes != of_messages) {
    return "in place, both strides must be equal";
  }
  return "";
}

void launch_whole_blocks(const Batch& batch, Secrets secrets, const Features& features,
                         cudaStream_t stream) {
  const std::size_t shared_bytes = features.shared_bytes;
  const auto crypt = [&](Multiplier multiplier) {
    if (takes_hybrid(batch.messages, batch.size, features)) {
      const Fused fused = multiplier == Multiplier::Clmad ? Fused::Clmad : Fused::No;
      return launch_hybrid(batch, secrets, fused, shared_bytes, stream);
    }
    launch_batched(batch, secrets, multiplier, shared_bytes, stream);
  };
  if (features.clmad_is_fast) {
    crypt(Multiplier::Clmad);
  } else if (features.bit_mma_is_fast && batch.size >= kTensorHashFrom) {
    if (!batch.seals()) launch_tensor_hash(batch, secrets, stream);
    crypt(Multiplier::None);
    if (batch.seals()) launch_tensor_hash(batch, secrets, stream);
  } else {
    launch_batched(batch, secrets, Multiplier::Portable, shared_bytes, stream);
  }
}

}  // namespace

bool takes_hybrid(std::size_t messages, std::size_t size, const Features& features) {
  if (features.shared_bytes < kHybridSharedBytes) return false;
  if (!features.clmad_is_fast && !features.bit_mma_is_fast) return false;
  const std::size_t first = features.clmad_is_fast ? kFusedHybridFrom : kPlainHybridFrom;
  return size >= (first + (messages - 1) * kFurtherHybridFrom) / messages;
}

void run(const Batch& batch, void* scratch, cudaStream_t stream, const Features& features) {
  if (batch.messages == 0) return;
  if (const auto reason = broken_rule(batch, scratch); !reason.empty()) {
    throw std::invalid_argument("gcm: " + reason);
  }
  const Secrets secrets(scratch, batch.messages);
  launch_set_up(batch, secrets, stream, features.clmad_is_fast);
  launch_whole_blocks(batch, secrets, features, stream);
  launch_conclude(batch, secrets, stream);
}

void run(const Batch& batch, void* scratch, cudaStream_t stream) {
  run(batch, scratch, stream, Features::detect());
}

}  // namespace gcm
