// Stands in for CUDA's header of the same name: the two 8-bit floats, alone and packed.
#pragma once

#include "half_functions.hpp"

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

inline __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                 __nv_fp8_interpretation_t format) {
  using namespace ladder::emulation;
  const auto encode =
      format == __NV_E4M3 ? FloatFormat<4, 3, false>::encode : FloatFormat<5, 2>::encode;
  return encode(x, Rounding::Nearest, saturation == __NV_SATFINITE);
}
inline __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                __nv_fp8_interpretation_t format) {
  return __nv_cvt_double_to_fp8(x, saturation, format);
}
inline __nv_fp8x2_storage_t __nv_cvt_float2_to_fp8x2(float2 pair, __nv_saturation_t saturation,
                                                     __nv_fp8_interpretation_t format) {
  return __nv_cvt_float_to_fp8(pair.x, saturation, format) |
         __nv_cvt_float_to_fp8(pair.y, saturation, format) << 8;
}
inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format) {
  using ladder::emulation::FloatFormat;
  return __half(format == __NV_E4M3 ? FloatFormat<4, 3, false>::decode(x)
                                    : FloatFormat<5, 2>::decode(x));
}

// Unlike the 16-bit types, these convert only when asked to, and they saturate.
#define LADDER_FP8_TYPE(name, format)                                                              \
  struct __nv_fp8_##name {                                                                         \
    __nv_fp8_storage_t __x;                                                                        \
                                                                                                   \
    __nv_fp8_##name() = default;                                                                   \
    explicit __nv_fp8_##name(double x) : __x(__nv_cvt_double_to_fp8(x, __NV_SATFINITE, format)) {} \
    template <class T, std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, __half> ||    \
                                            std::is_same_v<T, __nv_bfloat16>,                      \
                                        int> = 0>                                                  \
    explicit operator T() const {                                                                  \
      return static_cast<T>(float{__half(__nv_cvt_fp8_to_halfraw(__x, format))});                  \
    }                                                                                              \
  };                                                                                               \
  struct __nv_fp8x2_##name {                                                                       \
    __nv_fp8x2_storage_t __x;                                                                      \
                                                                                                   \
    __nv_fp8x2_##name() = default;                                                                 \
    explicit __nv_fp8x2_##name(float2 x)                                                           \
        : __x(__nv_cvt_float2_to_fp8x2(x, __NV_SATFINITE, format)) {}                              \
    explicit __nv_fp8x2_##name(__half2 x) : __nv_fp8x2_##name(__half22float2(x)) {}                \
    explicit __nv_fp8x2_##name(__nv_bfloat162 x) : __nv_fp8x2_##name(__bfloat1622float2(x)) {}     \
    explicit operator __half2() const {                                                            \
      return {__nv_cvt_fp8_to_halfraw(__x, format), __nv_cvt_fp8_to_halfraw(__x >> 8, format)};    \
    }                                                                                              \
    explicit operator float2() const { return __half22float2(operator __half2()); }                \
  };                                                                                               \
  struct __nv_fp8x4_##name {                                                                       \
    __nv_fp8x4_storage_t __x;                                                                      \
                                                                                                   \
    __nv_fp8x4_##name() = default;                                                                 \
    explicit __nv_fp8x4_##name(float4 x)                                                           \
        : __x(__nv_fp8x2_##name(float2{x.x, x.y}).__x |                                            \
              unsigned{__nv_fp8x2_##name(float2{x.z, x.w}).__x} << 16) {}                          \
    explicit operator float4() const {                                                             \
      const auto at = [this](int i) {                                                              \
        return __half(__nv_cvt_fp8_to_halfraw(__x >> 8 * i, format));                              \
      };                                                                                           \
      return {at(0), at(1), at(2), at(3)};                                                         \
    }                                                                                              \
  };

LADDER_FP8_TYPE(e4m3, __NV_E4M3)
LADDER_FP8_TYPE(e5m2, __NV_E5M2)
#undef LADDER_FP8_TYPE
