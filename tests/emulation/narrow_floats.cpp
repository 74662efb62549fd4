// Prints a digest of each conversion and operation, over all 16-bit values and the floats around
// them. It builds against the emulation's headers and against the toolkit's, and both must agree.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

template <class To, class From>
To with_bits(From bits) {
  To value;
  std::memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

int count = 0;

// `f` gets floats with every exponent, and mantissas at and next to the ties of every format.
template <class F>
void print_digest(const char* name, F f) {
  std::uint64_t digest = 0;
  for (std::uint32_t high = 0; high < 1 << 16; ++high) {
    for (const std::uint32_t low : {0, 1, 0xfff, 0x1000, 0x1001, 0x3000, 0x7fff, 0x8000, 0xffff}) {
      const float result = static_cast<float>(f(with_bits<float>(high << 16 | low), high));
      digest = digest * 0x100000001b3 + (result != result ? 1 : with_bits<std::uint32_t>(result));
    }
  }
  std::printf("%d %s %016llx\n", ++count, name, static_cast<unsigned long long>(digest));
}

#define DIGEST(value)  \
  print_digest(#value, \
               []([[maybe_unused]] float x, [[maybe_unused]] unsigned short i) { return value; })

int main() {
  DIGEST(__ushort_as_half(i));
  DIGEST(__ushort_as_bfloat16(i));
  DIGEST(with_bits<__nv_fp8_e4m3>(i));
  DIGEST(with_bits<__nv_fp8_e5m2>(i));
  DIGEST(__half(x));
  DIGEST(__float2half_rz(x));
  DIGEST(__float2half_rd(x));
  DIGEST(__float2half_ru(x));
  DIGEST(__nv_bfloat16(x));
  DIGEST(__float2bfloat16_rz(x));
  DIGEST(__float2bfloat16_rd(x));
  DIGEST(__float2bfloat16_ru(x));
  DIGEST(__nv_fp8_e4m3(x));
  DIGEST(__nv_fp8_e5m2(x));
  DIGEST(with_bits<__nv_fp8_e4m3>(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E4M3)));
  DIGEST(with_bits<__nv_fp8_e5m2>(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E5M2)));
  DIGEST(static_cast<float4>(__nv_fp8x4_e4m3(make_float4(1, 2, x, 4))).z);
  DIGEST(__half2int_rz(__half(x)));
  DIGEST(__half(x) + __ushort_as_half(i * 77));
  DIGEST(__hmul(__nv_bfloat16(x), __ushort_as_bfloat16(i * 77)));
  DIGEST(__high2float(__floats2half2_rn(1, x) * __float2half2_rn(0.3f)));
  DIGEST(__hne(__half(x), __ushort_as_half(i)));
  DIGEST(__hisinf(__half(x)));
}
