// Steps that fetch only the keystream from the GPU, and XOR on the host.
#pragma once

#include "harness/stream.hpp"
#include "harness/timeline.hpp"
#include "transfer/host_xor.hpp"
#include "transfer/problem.hpp"

namespace transfer {

class KeystreamOnly : public ladder::Variant<Problem> {
 public:
  std::vector<ladder::Demand> demands() const override {
    return {{"pcie-down", work().amount}, {"host-xor", work().amount}};
  }

 protected:
  // The keystream is the encryption of zeros, so no cipher needs a second kernel. Reading them
  // costs the GPU a hundredth of what the link costs.
  void prepare_zeros(std::size_t chunk_bytes) {
    zeros = {chunk_bytes, ladder::Memory::Device};
    LADDER_CHECK(cudaMemset(zeros.data(), 0, chunk_bytes));
  }

  void enqueue_keystream(Chunk chunk, Byte* on_device, Byte* on_host, cudaStream_t stream) const {
    cipher->on_gpu(zeros.data(), on_device, chunk, stream);
    ladder::timeline::download(on_host, on_device, chunk.bytes(), stream);
  }

  void apply(const Byte* keystream, Chunk chunk) const {
    const ladder::timeline::Span span("host XOR");
    xor_on_host(message.data() + chunk.begin, keystream, result.data() + chunk.begin,
                chunk.bytes());
  }

 private:
  ladder::Allocation zeros;
};

}  // namespace transfer
