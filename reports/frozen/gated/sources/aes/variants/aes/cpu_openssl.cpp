// OpenSSL, one core.
//
// The EVP interface, which uses the processor's AES instructions. The key is expanded beforehand,
// as it is for the GPU.
#include "aes/problem.hpp"

struct Baseline : ladder::CpuVariant<aes::Problem> {
  aes::OpenSsl cipher{mode, key, iv};

  void run(cudaStream_t) override { cipher.transform(message.data(), result.data(), 0, size); }
};

LADDER_VARIANT(Baseline)
