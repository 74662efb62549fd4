// OpenSSL, all cores.
//
// The cores share the messages. OpenSSL cannot split one, so a single message gets a single core.
#include "gcm/problem.hpp"

struct Baseline : ladder::CpuVariant<gcm::Problem> {
  void run(cudaStream_t) override { gcm::by_openssl_on_all_cores(batch()); }
};

LADDER_VARIANT(Baseline)
