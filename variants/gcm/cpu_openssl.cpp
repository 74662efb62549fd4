// OpenSSL, one core.
//
// The EVP interface, which uses the processor's AES and carry-less instructions. Each message's key
// is expanded within the time, as it is on the GPU.
#include "gcm/problem.hpp"

struct Baseline : ladder::CpuVariant<gcm::Problem> {
  void run(cudaStream_t) override { gcm::by_openssl(batch(), 0, messages); }
};

LADDER_VARIANT(Baseline)
