#include "transfer/host_xor.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace transfer {
namespace {

#ifdef __x86_64__
// Streaming stores spare the read that an ordinary store makes of its cache line: a quarter of the
// memory traffic. Returns how many bytes it did.
__attribute__((target("avx2"))) std::size_t xor_streaming(const std::uint8_t* a,
                                                          const std::uint8_t* b, std::uint8_t* out,
                                                          std::size_t bytes) {
  using Vector = __m256i;
  std::size_t i = 0;
  for (; i + sizeof(Vector) <= bytes; i += sizeof(Vector)) {
    const Vector sum = _mm256_xor_si256(_mm256_loadu_si256(reinterpret_cast<const Vector*>(a + i)),
                                        _mm256_loadu_si256(reinterpret_cast<const Vector*>(b + i)));
    _mm256_stream_si256(reinterpret_cast<Vector*>(out + i), sum);
  }
  _mm_sfence();
  return i;
}
#endif

}  // namespace

void xor_on_host(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out,
                 std::size_t bytes) {
  std::size_t i = 0;
#ifdef __x86_64__
  const bool aligned = reinterpret_cast<std::uintptr_t>(out) % 32 == 0;
  if (out != b && aligned && __builtin_cpu_supports("avx2")) i = xor_streaming(a, b, out, bytes);
#endif
  if (out == b) {
    for (; i < bytes; ++i) out[i] ^= a[i];
  }
  for (; i < bytes; ++i) out[i] = a[i] ^ b[i];
}

}  // namespace transfer
