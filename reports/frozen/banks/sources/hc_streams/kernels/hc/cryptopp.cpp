#include "hc/cryptopp.hpp"

#include <cryptopp/hc128.h>
#include <cryptopp/hc256.h>

#include <algorithm>
#include <array>

namespace hc {
namespace {

// Crypto++ reads the bytes b0 b1 b2 b3 of HC-256's key and IV words as b0 b3 b2 b1, unlike the
// eSTREAM code and its vectors.
template <std::size_t kBytes>
std::array<Byte, kBytes> in_library_order(const Word* words, std::size_t stream) {
  std::array<Byte, kBytes> bytes;
  std::memcpy(bytes.data(), words + stream * kBytes / sizeof(Word), kBytes);
  for (std::size_t i = 0; kBytes == 32 && i < kBytes; i += 4) std::swap(bytes[i + 1], bytes[i + 3]);
  return bytes;
}

template <class Cipher, std::size_t kKeyBytes>
void run(const Job& job, std::size_t begin, std::size_t end) {
  typename Cipher::Encryption cipher;
  for (std::size_t stream = begin; stream < end; ++stream) {
    cipher.SetKeyWithIV(in_library_order<kKeyBytes>(job.keys, stream).data(), kKeyBytes,
                        in_library_order<kKeyBytes>(job.ivs, stream).data(), kKeyBytes);
    Byte* out = job.out + stream * job.bytes;
    if (job.in) {
      cipher.ProcessData(out, job.in + stream * job.bytes, job.bytes);
    } else {
      cipher.GenerateBlock(out, job.bytes);
    }
  }
}

}  // namespace

void run_cryptopp(bool is_hc256, const Job& job, std::size_t begin, std::size_t end) {
  is_hc256 ? run<CryptoPP::HC256, 32>(job, begin, end) : run<CryptoPP::HC128, 16>(job, begin, end);
}

}  // namespace hc
