// AES by OpenSSL: the reference, and the library baseline.
#pragma once

#include <memory>
#include <vector>

#include "aes/job.hpp"

struct evp_cipher_ctx_st;

namespace aes {

// One keyed context, for one thread at a time.
class OpenSsl {
 public:
  OpenSsl(Mode mode, const std::vector<Byte>& key, const std::vector<Byte>& iv);

  // Transforms bytes [begin, end) of a message. `begin` is a multiple of 16.
  void transform(const Byte* in, Byte* out, std::size_t begin, std::size_t end);

 private:
  std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)> context_;
  std::vector<Byte> iv_;  // empty for ECB
};

// The expected output. It shares no code with the kernels, not even the counter's arithmetic.
void reference(Mode mode, const std::vector<Byte>& key, const std::vector<Byte>& iv, const Byte* in,
               Byte* out, std::size_t bytes);

}  // namespace aes
