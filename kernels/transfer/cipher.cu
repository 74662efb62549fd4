// The tuned kernels and the CPU code of the other studies, behind one interface.
#include "transfer/cipher.hpp"

#include "aes/cached_ctr.cuh"
#include "aes/openssl.hpp"
#include "aes/portable.hpp"
#include "harness/threads.hpp"
#include "harness/timeline.hpp"
#include "salsa20/libraries.hpp"
#include "salsa20/portable.hpp"
#include "salsa20/tuned.cuh"

namespace transfer {
namespace {

class Salsa20 : public Cipher {
 public:
  Salsa20(const std::vector<Byte>& key, const std::vector<Byte>& iv)
      : libraries_{key, iv, 20, 0},
        key_(salsa20::State::from_key(key.data(), key.size(), iv.data())) {}

  void on_gpu(const Byte* in, Byte* out, Chunk chunk, cudaStream_t stream) const override {
    const ladder::timeline::Span span("kernel", stream);
    salsa20::launch_tuned(job(in, out, chunk), stream);
  }

  void by_library(const Byte* in, Byte* out, Chunk chunk) const override {
    const ladder::timeline::Span span("CPU cipher");
    libraries_.with_fastest(in, out, chunk.begin, chunk.end);
  }

  void portably(const Byte* in, Byte* out, Chunk chunk) const override {
    salsa20::encrypt_portably(job(in + chunk.begin, out + chunk.begin, chunk));
  }

  void by_reference(const Byte* in, Byte* out, Chunk chunk) const override {
    libraries_.with_cryptopp(in, out, chunk.begin, chunk.end);
  }

 private:
  salsa20::Job job(const Byte* in, Byte* out, Chunk chunk) const {
    return {in, out, chunk.bytes(), chunk.begin / salsa20::kBlockBytes, key_, libraries_.rounds};
  }

  salsa20::Libraries libraries_;
  salsa20::State key_;
};

class AesCtr : public Cipher {
 public:
  AesCtr(const std::vector<Byte>& key, const std::vector<Byte>& iv)
      : counter_(aes::Counter::from_bytes(iv.data())),
        keys_(aes::expand_key(key.data(), key.size())) {
    while (contexts_.size() < ladder::core_count()) contexts_.emplace_back(aes::Mode::Ctr, key, iv);
  }

  void on_gpu(const Byte* in, Byte* out, Chunk chunk, cudaStream_t stream) const override {
    const ladder::timeline::Span span("kernel", stream);
    aes::launch_cached_ctr(job(in, out, chunk), stream);
  }

  void by_library(const Byte* in, Byte* out, Chunk chunk) const override {
    const ladder::timeline::Span span("CPU cipher");
    by_reference(in, out, chunk);
  }

  void portably(const Byte* in, Byte* out, Chunk chunk) const override {
    aes::transform_portably<aes::Mode::Ctr>(job(in + chunk.begin, out + chunk.begin, chunk));
  }

  void by_reference(const Byte* in, Byte* out, Chunk chunk) const override {
    contexts_[ladder::thread_number()].transform(in, out, chunk.begin, chunk.end);
  }

 private:
  aes::Job job(const Byte* in, Byte* out, Chunk chunk) const {
    return {in, out, chunk.bytes(), counter_.plus(chunk.begin / aes::kBlockBytes), keys_};
  }

  aes::Counter counter_;
  aes::RoundKeys keys_;
  mutable std::vector<aes::OpenSsl> contexts_;
};

template <class Kind>
std::unique_ptr<Cipher> make(const std::vector<Byte>& key, const std::vector<Byte>& iv) {
  return std::make_unique<Kind>(key, iv);
}

}  // namespace

CipherKind cipher_kind(const std::string& name) {
  return name == "salsa20" ? CipherKind{32, 8, make<Salsa20>} : CipherKind{16, 16, make<AesCtr>};
}

}  // namespace transfer
