#include "aes/openssl.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "harness/threads.hpp"

namespace aes {
namespace {

void require(int result) {
  if (result != 1) throw std::runtime_error("OpenSSL refused the call");
}

}  // namespace

OpenSsl::OpenSsl(Mode mode, const std::vector<Byte>& key, const std::vector<Byte>& iv)
    : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free), iv_(iv) {
  const std::string name =
      "aes-" + std::to_string(8 * key.size()) + (mode == Mode::Ctr ? "-ctr" : "-ecb");
  require(EVP_CipherInit_ex(context_.get(), EVP_get_cipherbyname(name.c_str()), nullptr, key.data(),
                            nullptr, mode != Mode::Decrypt));
  require(EVP_CIPHER_CTX_set_padding(context_.get(), 0));
}

void OpenSsl::transform(const Byte* in, Byte* out, std::size_t begin, std::size_t end) {
  constexpr std::size_t kLongestCall = 1 << 30;  // lengths are ints
  if (!iv_.empty()) {
    Byte counter[kBlockBytes];
    std::size_t carry = begin / kBlockBytes;
    for (int i = kBlockBytes - 1; i >= 0; --i, carry >>= 8) counter[i] = (carry += iv_[i]) & 0xff;
    require(EVP_CipherInit_ex(context_.get(), nullptr, nullptr, nullptr, counter, -1));
  }
  for (int written; begin < end; begin += kLongestCall) {
    require(EVP_CipherUpdate(context_.get(), out + begin, &written, in + begin,
                             std::min(kLongestCall, end - begin)));
  }
}

void reference(Mode mode, const std::vector<Byte>& key, const std::vector<Byte>& iv, const Byte* in,
               Byte* out, std::size_t bytes) {
  // Up to this size one call does it all, so every carry in the checks is OpenSSL's own.
  constexpr std::size_t kGrain = 16 << 20;
  ladder::in_parallel(bytes, kGrain, [&](std::size_t begin, std::size_t end) {
    OpenSsl(mode, key, iv).transform(in, out, begin, end);
  });
}

}  // namespace aes
