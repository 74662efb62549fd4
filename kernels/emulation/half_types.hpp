// __half, __nv_bfloat16 and their pairs, with operators and conversions.
//
// The toolkit's headers would compile under g++, but they leave out what only a GPU runs, such as
// __hfma and hexp, and a machine may have no toolkit. A test holds these against them.
#pragma once

#include <type_traits>

#include "cuda_runtime.h"
#include "float_format.hpp"

#define LADDER_HALF_OPERATOR(T, sign)                                                \
  /* A template, so that with any other operand this counts as a float. */           \
  template <class U, std::enable_if_t<std::is_same_v<U, T>, int> = 0>                \
  T operator sign(U a, U b) {                                                        \
    return double{a} sign double{b};                                                 \
  }                                                                                  \
  inline T& operator sign## = (T & a, T b) { return a = a sign b; }                  \
  inline T##2 operator sign(T##2 a, T##2 b) { return {a.x sign b.x, a.y sign b.y}; } \
  inline T##2 & operator sign## = (T##2 & a, T##2 b) { return a = a sign b; }

#define LADDER_HALF_TYPE(T, exponent_bits, mantissa_bits)                                          \
  struct T##_raw {                                                                                 \
    unsigned short x;                                                                              \
  };                                                                                               \
  struct T {                                                                                       \
    using Format = ladder::emulation::FloatFormat<exponent_bits, mantissa_bits>;                   \
    unsigned short bits;                                                                           \
                                                                                                   \
    T() = default;                                                                                 \
    constexpr T(T##_raw raw) : bits(raw.x) {}                                                      \
    template <class U, std::enable_if_t<std::is_convertible_v<U, double> && !std::is_same_v<U, T>, \
                                        int> = 0>                                                  \
    T(U value) : bits(Format::encode(value)) {}                                                    \
    operator float() const { return Format::decode(bits); }                                        \
    operator T##_raw() const { return {bits}; }                                                    \
  };                                                                                               \
  struct alignas(4) T##2 {                                                                         \
    T x, y;                                                                                        \
                                                                                                   \
    T##2() = default;                                                                              \
    constexpr T##2(T x, T y) : x(x), y(y) {}                                                       \
  };                                                                                               \
  LADDER_HALF_OPERATOR(T, +)                                                                       \
  LADDER_HALF_OPERATOR(T, -)                                                                       \
  LADDER_HALF_OPERATOR(T, *)                                                                       \
  LADDER_HALF_OPERATOR(T, /)                                                                       \
  inline T operator-(T a) { return -float{a}; }                                                    \
  inline T##2 operator-(T##2 a) { return {-a.x, -a.y}; }                                           \
  inline bool operator==(T##2 a, T##2 b) { return a.x == b.x && a.y == b.y; }

LADDER_HALF_TYPE(__half, 5, 10)
LADDER_HALF_TYPE(__nv_bfloat16, 8, 7)
#undef LADDER_HALF_TYPE
#undef LADDER_HALF_OPERATOR

using half = __half;
using half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define LADDER_ROUNDED_FROM(from, From, name, T, suffix, rounding)                                 \
  inline T __##from##2##name##suffix(From x) {                                                     \
    return T##_raw{                                                                                \
        static_cast<unsigned short>(T::Format::encode(x, ladder::emulation::Rounding::rounding))}; \
  }
#define LADDER_FROM(from, From, name, T)                    \
  LADDER_ROUNDED_FROM(from, From, name, T, _rn, Nearest)    \
  LADDER_ROUNDED_FROM(from, From, name, T, _rz, TowardZero) \
  LADDER_ROUNDED_FROM(from, From, name, T, _rd, Down)       \
  LADDER_ROUNDED_FROM(from, From, name, T, _ru, Up)
#define LADDER_WITH_INTEGER(other, I, name, T)                                                 \
  LADDER_FROM(other, I, name, T)                                                               \
  inline I __##name##2##other##_rn(T x) { return ladder::emulation::saturated<I>(rintf(x)); }  \
  inline I __##name##2##other##_rz(T x) { return ladder::emulation::saturated<I>(truncf(x)); } \
  inline I __##name##2##other##_rd(T x) { return ladder::emulation::saturated<I>(floorf(x)); } \
  inline I __##name##2##other##_ru(T x) { return ladder::emulation::saturated<I>(ceilf(x)); }

#define LADDER_CONVERSIONS(name, T)                                           \
  LADDER_FROM(float, float, name, T)                                          \
  LADDER_WITH_INTEGER(int, int, name, T)                                      \
  LADDER_WITH_INTEGER(uint, unsigned, name, T)                                \
  LADDER_WITH_INTEGER(short, short, name, T)                                  \
  LADDER_WITH_INTEGER(ushort, unsigned short, name, T)                        \
  inline T __float2##name(float x) { return x; }                              \
  inline T __double2##name(double x) { return x; }                            \
  inline float __##name##2float(T x) { return x; }                            \
  inline short __##name##_as_short(T x) { return x.bits; }                    \
  inline unsigned short __##name##_as_ushort(T x) { return x.bits; }          \
  inline T __ushort_as_##name(unsigned short bits) { return T##_raw{bits}; }  \
  inline T __short_as_##name(short bits) { return __ushort_as_##name(bits); } \
  inline T##2 make_##name##2(T x, T y) { return {x, y}; }                     \
  inline T##2 __halves2##name##2(T x, T y) { return {x, y}; }                 \
  inline T##2 __##name##2##name##2(T x) { return {x, x}; }                    \
  inline T##2 __float2##name##2_rn(float x) { return {x, x}; }                \
  inline T##2 __floats2##name##2_rn(float x, float y) { return {x, y}; }      \
  inline T##2 __float22##name##2_rn(float2 pair) { return {pair.x, pair.y}; } \
  inline float2 __##name##22float2(T##2 pair) { return {pair.x, pair.y}; }    \
  inline float __low2float(T##2 pair) { return pair.x; }                      \
  inline float __high2float(T##2 pair) { return pair.y; }                     \
  inline T __low2##name(T##2 pair) { return pair.x; }                         \
  inline T __high2##name(T##2 pair) { return pair.y; }                        \
  inline T##2 __low2##name##2(T##2 pair) { return {pair.x, pair.x}; }         \
  inline T##2 __high2##name##2(T##2 pair) { return {pair.y, pair.y}; }        \
  inline T##2 __lows2##name##2(T##2 a, T##2 b) { return {a.x, b.x}; }         \
  inline T##2 __highs2##name##2(T##2 a, T##2 b) { return {a.y, b.y}; }        \
  inline T##2 __lowhigh2highlow(T##2 pair) { return {pair.y, pair.x}; }

LADDER_CONVERSIONS(half, __half)
LADDER_CONVERSIONS(bfloat16, __nv_bfloat16)
#undef LADDER_CONVERSIONS
#undef LADDER_WITH_INTEGER
#undef LADDER_FROM
#undef LADDER_ROUNDED_FROM

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
