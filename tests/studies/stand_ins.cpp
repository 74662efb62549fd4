// Linked into a transfer step in place of kernels/transfer/cipher.cu, to test the step itself.
//
// The emulator runs one kernel at a time, and its lock would hide races between host threads. This
// cipher is a plain loop, and its counters are relaxed, so it orders nothing.
#include <sched.h>

#include <atomic>
#include <cstdio>

#include "transfer/cipher.hpp"

namespace {

constexpr int kCores = 4;
constexpr std::size_t kEmulatedAlignment = 256;  // of cudaMalloc and cudaHostAlloc, and no other

std::atomic<std::size_t> gpu_bytes{0}, cpu_bytes{0}, cuda_bytes{0};

}  // namespace

// For the linker's --wrap. The pool has the same threads on every machine, and none is tied down.
extern "C" {

int __wrap_sched_getaffinity(pid_t, std::size_t, cpu_set_t* cores) {
  for (int core = 0; core < kCores; ++core) CPU_SET(core, cores);
  return 0;
}

int __wrap_sched_setaffinity(pid_t, std::size_t, const cpu_set_t*) { return 0; }

int __real_posix_memalign(void** pointer, std::size_t alignment, std::size_t bytes);

int __wrap_posix_memalign(void** pointer, std::size_t alignment, std::size_t bytes) {
  if (alignment == kEmulatedAlignment) cuda_bytes.fetch_add(bytes, std::memory_order_relaxed);
  return __real_posix_memalign(pointer, alignment, bytes);
}
}

namespace transfer {
namespace {

void scramble(const Byte* in, Byte* out, Chunk chunk) {
  for (std::size_t i = 0; i < chunk.bytes(); ++i) {
    out[i] = in[i] ^ ((chunk.begin + i) * 0x9e3779b97f4a7c15 >> 56);
  }
}

class StandIn : public Cipher {
 public:
  ~StandIn() override {
    std::fprintf(stderr, "gpu_bytes=%zu cpu_bytes=%zu cuda_bytes=%zu\n", gpu_bytes.load(),
                 cpu_bytes.load(), cuda_bytes.load());
  }

  void on_gpu(const Byte* in, Byte* out, Chunk chunk, cudaStream_t) const override {
    gpu_bytes.fetch_add(chunk.bytes(), std::memory_order_relaxed);
    scramble(in, out, chunk);
  }

  void by_library(const Byte* in, Byte* out, Chunk chunk) const override {
    cpu_bytes.fetch_add(chunk.bytes(), std::memory_order_relaxed);
    by_reference(in, out, chunk);
  }

  void portably(const Byte* in, Byte* out, Chunk chunk) const override {
    by_library(in, out, chunk);
  }

  void by_reference(const Byte* in, Byte* out, Chunk chunk) const override {
    scramble(in + chunk.begin, out + chunk.begin, chunk);
  }
};

std::unique_ptr<Cipher> make(const std::vector<Byte>&, const std::vector<Byte>&) {
  return std::make_unique<StandIn>();
}

}  // namespace

CipherKind cipher_kind(const std::string&) { return {0, 0, make}; }

}  // namespace transfer
