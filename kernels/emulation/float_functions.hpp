// Host forms of CUDA's floating-point intrinsics. The fast ones are exact here, and libm has the
// rest.
#pragma once

#include <math.h>

#include <cstring>
#include <limits>

namespace ladder::emulation {

template <class To, class From>
To same_bits(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// A GPU's conversions saturate, where C++ leaves the result undefined.
template <class To>
To saturated(double whole) {
  using Limits = std::numeric_limits<To>;
  if (whole != whole) return 0;
  if (whole >= static_cast<double>(Limits::max())) return Limits::max();
  return whole <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<To>(whole);
}

}  // namespace ladder::emulation

// glibc declares these names without defining them, so only a macro can take them.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf

// Templates, since a recent glibc has functions of these names.
#define LADDER_FUNCTION(name, value)    \
  template <class = void>               \
  float name##f(float x) {              \
    return value;                       \
  }                                     \
  template <class T>                    \
  auto name(T x) -> decltype(sqrt(x)) { \
    return value;                       \
  }
LADDER_FUNCTION(rsqrt, 1 / sqrt(x))
LADDER_FUNCTION(rcbrt, 1 / cbrt(x))
LADDER_FUNCTION(sinpi, sin(M_PI* x))
LADDER_FUNCTION(cospi, cos(M_PI* x))
LADDER_FUNCTION(normcdf, erfc(-M_SQRT1_2* x) / 2)
#undef LADDER_FUNCTION

inline void sincospi(double x, double* sine, double* cosine) { sincos(M_PI * x, sine, cosine); }
inline void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
inline float norm3df(float x, float y, float z) { return std::hypot(x, y, z); }
inline float rnorm3df(float x, float y, float z) { return 1 / norm3df(x, y, z); }
inline float rhypotf(float x, float y) { return 1 / hypotf(x, y); }
inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

#define LADDER_ROUNDED_TO_NEAREST(prefix, T)          \
  inline T prefix##add_rn(T a, T b) { return a + b; } \
  inline T prefix##sub_rn(T a, T b) { return a - b; } \
  inline T prefix##mul_rn(T a, T b) { return a * b; } \
  inline T prefix##div_rn(T a, T b) { return a / b; } \
  inline T prefix##rcp_rn(T x) { return 1 / x; }      \
  inline T prefix##sqrt_rn(T x) { return sqrt(x); }
LADDER_ROUNDED_TO_NEAREST(__f, float)
LADDER_ROUNDED_TO_NEAREST(__d, double)
#undef LADDER_ROUNDED_TO_NEAREST
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
inline float __frsqrt_rn(float x) { return 1 / sqrt(double{x}); }

#define LADDER_TO_INTEGER(name, From, To)                                                \
  inline To name##_rn(From x) { return ladder::emulation::saturated<To>(nearbyint(x)); } \
  inline To name##_rz(From x) { return ladder::emulation::saturated<To>(trunc(x)); }     \
  inline To name##_ru(From x) { return ladder::emulation::saturated<To>(ceil(x)); }      \
  inline To name##_rd(From x) { return ladder::emulation::saturated<To>(floor(x)); }
LADDER_TO_INTEGER(__float2int, float, int)
LADDER_TO_INTEGER(__float2uint, float, unsigned)
LADDER_TO_INTEGER(__float2ll, float, long long)
LADDER_TO_INTEGER(__double2int, double, int)
LADDER_TO_INTEGER(__double2uint, double, unsigned)
LADDER_TO_INTEGER(__double2ll, double, long long)
#undef LADDER_TO_INTEGER
inline float __int2float_rn(int x) { return x; }
inline float __uint2float_rn(unsigned x) { return x; }
inline float __ll2float_rn(long long x) { return x; }
inline float __double2float_rn(double x) { return x; }
inline double __int2double_rn(int x) { return x; }
inline double __uint2double_rn(unsigned x) { return x; }
inline double __ll2double_rn(long long x) { return x; }

inline int __float_as_int(float x) { return ladder::emulation::same_bits<int>(x); }
inline unsigned __float_as_uint(float x) { return ladder::emulation::same_bits<unsigned>(x); }
inline float __int_as_float(int x) { return ladder::emulation::same_bits<float>(x); }
inline float __uint_as_float(unsigned x) { return ladder::emulation::same_bits<float>(x); }
inline long long __double_as_longlong(double x) {
  return ladder::emulation::same_bits<long long>(x);
}
inline double __longlong_as_double(long long x) { return ladder::emulation::same_bits<double>(x); }
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<unsigned long long>(high) << 32 | unsigned(low));
}
