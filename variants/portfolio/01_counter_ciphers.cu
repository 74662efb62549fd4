// Salsa20/12 and AES-128-CTR, whose blocks are independent.
//
// Many streams take the kernel of Rabbit and SOSEMANUK: a thread a stream, which sets up its own
// key. That needs some ten thousand streams to fill the GPU. One stream takes the last step of
// the cipher's own study, over the whole GPU, and its one key, a constant, is set up on the host.
// Expect Salsa20 to be bound by device memory, and AES by the shared-memory pipe, which on one long
// stream the hybrid relieves with bitsliced warps.
#include "aes/dispatch.cuh"
#include "portfolio/aes_generator.cuh"
#include "portfolio/problem.hpp"
#include "portfolio/salsa_generator.cuh"
#include "salsa20/tuned.cuh"
#include "streams/tiled.cuh"

using streams::Cipher;

struct Step : ladder::Variant<portfolio::Problem> {
  streams::Byte key[16], iv[16];  // of the first stream

  std::string skip() const override { return has_counter ? "" : "this cipher is serial"; }

  // One AES stream has the limit of the kernel that it gets.
  std::vector<ladder::Demand> demands() const override {
    if (cipher != Cipher::Aes128Ctr || streams != 1) return portfolio::Problem::demands();
    return aes::Dispatch{}.demands(aes::Mode::Ctr, /*rounds=*/10, size);
  }

  void prepare() override {
    if (streams != 1) return;
    LADDER_CHECK(cudaMemcpy(key, job().keys, key_bytes, cudaMemcpyDeviceToHost));
    LADDER_CHECK(cudaMemcpy(iv, job().ivs, iv_bytes, cudaMemcpyDeviceToHost));
  }

  void run(cudaStream_t stream) override {
    cipher == Cipher::Salsa20_12 ? run_salsa(job(), stream) : run_aes(job(), stream);
  }

  void run_salsa(const streams::Job& job, cudaStream_t stream) const {
    if (streams != 1) {
      return streams::launch_tiled<portfolio::SalsaGenerator, LADDER_ROW_BYTES, 16>(job, stream);
    }
    const auto state = salsa20::State::from_key(key, key_bytes, iv);
    salsa20::launch_tuned({job.in, job.out, job.bytes, 0, state, 12}, stream);
  }

  void run_aes(const streams::Job& job, cudaStream_t stream) const {
    if (streams != 1) {
      // The tables leave room for 16 warps only if rows are short.
      return streams::launch_tiled<portfolio::AesGenerator, streams::kLineBytes, 16>(job, stream);
    }
    const aes::RoundKeys keys = aes::expand_key(key, key_bytes);
    aes::Dispatch{}.launch<aes::Mode::Ctr, 20, 12, 2>(
        {job.in, job.out, job.bytes, aes::Counter::from_bytes(iv), keys}, aes::SlicedKeys(keys),
        stream);
  }
};

LADDER_VARIANT(Step)
