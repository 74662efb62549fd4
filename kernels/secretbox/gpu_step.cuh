// The host side of the steps.
#pragma once

#include "harness/timeline.hpp"
#include "secretbox/conclude.cuh"
#include "secretbox/pass.cuh"
#include "secretbox/problem.hpp"

namespace secretbox {

// Owns the secrets, and for data on the host a copy of each buffer on the GPU.
template <class Mac>
class GpuStep : public ladder::Variant<Problem> {
 public:
  std::string skip() const override { return size > kMostBytes ? "more than 2^32 blocks" : ""; }

  void prepare() override {
    complete_box();
    secret_memory = {sizeof(SecretsFor<Mac>), ladder::Memory::Device};
    on_card = job();
    if (!on_host) return;
    source_copy = {on_card.source_bytes(), ladder::Memory::Device};
    result_copy = {on_card.result_bytes(), ladder::Memory::Device};
    accepted_copy = {sizeof(Word), ladder::Memory::Device};
    on_card = {direction, source_copy.data(), result_copy.data(), accepted_copy.data<Word>(), size};
  }

 protected:
  SecretsFor<Mac>* secrets() const { return secret_memory.data<SecretsFor<Mac>>(); }

  void derive_secrets(cudaStream_t stream) const {
    launch_derive(KeyAndNonce::from(libsodium.key.data(), libsodium.nonce.data()), on_card,
                  secrets(), stream);
  }

  // These copy bytes [begin, end) of a buffer, if the data is on the host.
  void upload_source(std::size_t begin, std::size_t end, cudaStream_t stream) const {
    if (!on_host) return;
    ladder::timeline::upload(source_copy.data() + begin, job().source + begin, end - begin, stream);
  }

  void download_result(std::size_t begin, std::size_t end, cudaStream_t stream) const {
    if (!on_host) return;
    ladder::timeline::download(job().result + begin, on_card.result + begin, end - begin, stream);
  }

  void download_verdict(cudaStream_t stream) const {
    if (on_host) ladder::timeline::download(job().accepted, on_card.accepted, sizeof(Word), stream);
  }

  Job on_card{};

 private:
  ladder::Allocation secret_memory, source_copy, result_copy, accepted_copy;
};

// Upload, kernels and download in turn. A forged box's message is wiped before the download.
template <class Mac>
class WholeBox : public GpuStep<Mac> {
 public:
  void run(cudaStream_t stream) final {
    this->upload_source(0, this->on_card.source_bytes(), stream);
    this->derive_secrets(stream);
    launch_kernels(stream);
    this->download_result(0, this->on_card.result_bytes(), stream);
    this->download_verdict(stream);
  }

 protected:
  virtual void launch_kernels(cudaStream_t stream) const = 0;
};

// The cipher and the MAC in a pass each. Opening decrypts only once the tag has matched.
template <class Mac>
class TwoPasses : public WholeBox<Mac> {
 protected:
  virtual void launch_mac(cudaStream_t stream) const = 0;

  void launch_kernels(cudaStream_t stream) const final {
    const Job& job = this->on_card;
    if (job.seals()) launch_pass<Cipher::On, NoMac>(job, job.whole(), this->secrets(), stream);
    launch_mac(stream);
    launch_conclude(job, this->secrets(), stream);
    if (!job.seals()) launch_pass<Cipher::On, NoMac>(job, job.whole(), this->secrets(), stream);
  }
};

}  // namespace secretbox
