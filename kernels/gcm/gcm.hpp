// AES-GCM on the GPU, by the kernels that suit the batch, the GPU and the toolkit.
#pragma once

#include "gcm/secrets.hpp"

namespace gcm {

struct Features;

constexpr std::size_t scratch_bytes(std::size_t messages) { return Secrets::bytes(messages); }

// Enqueues the batch. All of its pointers, and `scratch`, are to memory of the first GPU. Throws
// std::invalid_argument for a batch that breaks a rule of batch.hpp, and then enqueues nothing.
void run(const Batch& batch, void* scratch, cudaStream_t stream);
// The same, as if the GPU and the toolkit had these features.
void run(const Batch& batch, void* scratch, cudaStream_t stream, const Features& features);

// Whether `run` gives one or more messages of that size to the hybrid, or else to table warps
// alone.
bool takes_hybrid(std::size_t messages, std::size_t size, const Features& features);

}  // namespace gcm
