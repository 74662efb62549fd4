// The host side of the publication's steps: a thread for each block of the message.
#pragma once

#include "aes/problem.hpp"
#include "device/launch.cuh"

namespace aes {

using Kernel = void (*)(Job);

template <Kernel kEncrypt, Kernel kDecrypt, Kernel kCtr>
struct TextbookVariant : ladder::Variant<Problem> {
  void run(cudaStream_t stream) override {
    constexpr unsigned kThreads = 256;
    const Kernel kernel = mode == Mode::Encrypt   ? kEncrypt
                          : mode == Mode::Decrypt ? kDecrypt
                                                  : kCtr;
    ladder::launch(kernel, ladder::cover(job().blocks(), kThreads), stream, job());
  }
};

}  // namespace aes
