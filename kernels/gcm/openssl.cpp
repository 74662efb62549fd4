#include "gcm/openssl.hpp"

#include <openssl/evp.h>
#include <openssl/modes.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "harness/threads.hpp"

namespace gcm {
namespace {

constexpr std::size_t kLongestCall = 1 << 30;  // lengths are ints
constexpr std::size_t kLongestEvpIv = 128;

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL refused the call");
}

using Context = std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)>;

Context context_for(const Batch& batch, const char* mode, bool encrypts) {
  Context context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  const std::string name = "aes-" + std::to_string(8 * batch.keys.bytes) + mode;
  require(EVP_CipherInit_ex(context.get(), EVP_get_cipherbyname(name.c_str()), nullptr, nullptr,
                            nullptr, encrypts));
  return context;
}

void update(EVP_CIPHER_CTX* context, const Byte* in, Byte* out, std::size_t bytes) {
  int written;
  for (std::size_t at = 0; at < bytes; at += kLongestCall) {
    require(EVP_CipherUpdate(context, out ? out + at : nullptr, &written, in + at,
                             std::min(kLongestCall, bytes - at)));
  }
}

bool by_evp(EVP_CIPHER_CTX* context, const Batch& batch, Word message) {
  const std::size_t length = batch.length(message);
  const Byte* in = batch.in_of(message);
  Byte *out = batch.out_of(message), rest[kBlockBytes];
  require(EVP_CipherInit_ex(context, nullptr, nullptr, batch.keys.of(message),
                            batch.ivs.of(message), -1));
  update(context, batch.aads.of(message), nullptr, batch.aads.bytes);
  update(context, in, out, length);
  if (!batch.seals()) {
    require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, kTagBytes,
                                const_cast<Byte*>(in + length)));
  }
  int written;
  const bool accepted = EVP_CipherFinal_ex(context, rest, &written) == 1;
  if (batch.seals()) {
    require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, kTagBytes, out + length));
  }
  return accepted;
}

// OpenSSL's GCM around a block cipher, which unlike EVP takes an IV of any length.
bool by_mode(EVP_CIPHER_CTX* ecb, const Batch& batch, Word message) {
  const block128_f encrypt = [](const Byte* in, Byte* out, const void* context) {
    int written;
    EVP_CipherUpdate(static_cast<EVP_CIPHER_CTX*>(const_cast<void*>(context)), out, &written, in,
                     kBlockBytes);
  };
  require(EVP_CipherInit_ex(ecb, nullptr, nullptr, batch.keys.of(message), nullptr, -1));
  const std::unique_ptr<GCM128_CONTEXT, void (*)(GCM128_CONTEXT*)> mode(
      CRYPTO_gcm128_new(ecb, encrypt), CRYPTO_gcm128_release);
  const std::size_t length = batch.length(message);
  const Byte* in = batch.in_of(message);
  Byte* out = batch.out_of(message);
  CRYPTO_gcm128_setiv(mode.get(), batch.ivs.of(message), batch.ivs.bytes);
  require(CRYPTO_gcm128_aad(mode.get(), batch.aads.of(message), batch.aads.bytes) == 0);
  const auto crypt = batch.seals() ? CRYPTO_gcm128_encrypt : CRYPTO_gcm128_decrypt;
  require(crypt(mode.get(), in, out, length) == 0);
  if (!batch.seals()) return CRYPTO_gcm128_finish(mode.get(), in + length, kTagBytes) == 0;
  CRYPTO_gcm128_tag(mode.get(), out + length, kTagBytes);
  return true;
}

}  // namespace

void by_openssl(const Batch& batch, std::size_t begin, std::size_t end) {
  const bool fits_evp = batch.ivs.bytes <= kLongestEvpIv;
  const Context context =
      fits_evp ? context_for(batch, "-gcm", batch.seals()) : context_for(batch, "-ecb", true);
  if (fits_evp) {
    require(EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_SET_IVLEN, batch.ivs.bytes, nullptr));
  }
  for (Word message = begin; message < end; ++message) {
    const bool accepted = (fits_evp ? by_evp : by_mode)(context.get(), batch, message);
    batch.accepted[message] = accepted;
    if (!accepted) std::fill_n(batch.out_of(message), batch.length(message), 0);
  }
}

void by_openssl_on_all_cores(const Batch& batch) {
  constexpr std::size_t kLeastSliceBytes = 32 << 10;
  const std::size_t grain = ladder::divide_up(kLeastSliceBytes, batch.size + kTagBytes);
  ladder::in_parallel(batch.messages, grain,
                      [&](std::size_t begin, std::size_t end) { by_openssl(batch, begin, end); });
}

}  // namespace gcm
