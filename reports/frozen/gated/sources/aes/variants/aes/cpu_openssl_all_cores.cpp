// OpenSSL, all cores.
//
// Slices of the message, drawn by a thread on each core that is already running. No slice is under
// 32 KiB, so a short message uses fewer cores.
#include "aes/problem.hpp"
#include "harness/threads.hpp"

struct Baseline : ladder::CpuVariant<aes::Problem> {
  std::vector<aes::OpenSsl> ciphers;

  void prepare() override {
    while (ciphers.size() < ladder::core_count()) ciphers.emplace_back(mode, key, iv);
  }

  void run(cudaStream_t) override {
    ladder::in_parallel(size, 32 << 10, [&](std::size_t begin, std::size_t end) {
      ciphers[ladder::thread_number()].transform(message.data(), result.data(), begin, end);
    });
  }
};

LADDER_VARIANT(Baseline)
