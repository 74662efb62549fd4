// Arithmetic, comparisons and maths on __half, __nv_bfloat16 and their pairs. Each is computed in
// double and then rounded.
#pragma once

#include "half_types.hpp"

#define LADDER_UNARY_OF(T, name, pair_name, value) \
  inline T name(T x) {                             \
    const double a = x;                            \
    return value;                                  \
  }                                                \
  inline T##2 pair_name(T##2 a) { return {name(a.x), name(a.y)}; }
#define LADDER_BINARY_OF(T, name, pair_name, value) \
  inline T name(T x, T y) {                         \
    const double a = x, b = y;                      \
    return value;                                   \
  }                                                 \
  inline T##2 pair_name(T##2 a, T##2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define LADDER_TERNARY_OF(T, name, pair_name, value)   \
  inline T name(T x, T y, T z) {                       \
    const double a = x, b = y, c = z;                  \
    return value;                                      \
  }                                                    \
  inline T##2 pair_name(T##2 a, T##2 b, T##2 c) {      \
    return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)}; \
  }
#define LADDER_COMPARISON_OF(T, name, sign)                                         \
  inline bool __h##name(T a, T b) { return a sign b; }                              \
  inline T##2 __h##name##2(T##2 a, T##2 b) { return {a.x sign b.x, a.y sign b.y}; } \
  inline bool __hb##name##2(T##2 a, T##2 b) { return a.x sign b.x && a.y sign b.y; }
#define LADDER_FOR_BOTH(kind, ...) \
  LADDER_##kind##_OF(__half, __VA_ARGS__) LADDER_##kind##_OF(__nv_bfloat16, __VA_ARGS__)

LADDER_FOR_BOTH(UNARY, __hneg, __hneg2, -a)
LADDER_FOR_BOTH(UNARY, __habs, __habs2, fabs(a))
LADDER_FOR_BOTH(UNARY, hrcp, h2rcp, 1 / a)
LADDER_FOR_BOTH(UNARY, hsqrt, h2sqrt, sqrt(a))
LADDER_FOR_BOTH(UNARY, hrsqrt, h2rsqrt, 1 / sqrt(a))
LADDER_FOR_BOTH(UNARY, hexp, h2exp, exp(a))
LADDER_FOR_BOTH(UNARY, hexp2, h2exp2, exp2(a))
LADDER_FOR_BOTH(UNARY, hexp10, h2exp10, pow(10, a))
LADDER_FOR_BOTH(UNARY, hlog, h2log, log(a))
LADDER_FOR_BOTH(UNARY, hlog2, h2log2, log2(a))
LADDER_FOR_BOTH(UNARY, hlog10, h2log10, log10(a))
LADDER_FOR_BOTH(UNARY, hsin, h2sin, sin(a))
LADDER_FOR_BOTH(UNARY, hcos, h2cos, cos(a))
LADDER_FOR_BOTH(UNARY, htanh, h2tanh, tanh(a))
LADDER_FOR_BOTH(UNARY, hceil, h2ceil, ceil(a))
LADDER_FOR_BOTH(UNARY, hfloor, h2floor, floor(a))
LADDER_FOR_BOTH(UNARY, hrint, h2rint, rint(a))
LADDER_FOR_BOTH(UNARY, htrunc, h2trunc, trunc(a))

LADDER_FOR_BOTH(BINARY, __hadd, __hadd2, a + b)
LADDER_FOR_BOTH(BINARY, __hsub, __hsub2, a - b)
LADDER_FOR_BOTH(BINARY, __hmul, __hmul2, (a * b))
LADDER_FOR_BOTH(BINARY, __hdiv, __h2div, a / b)
LADDER_FOR_BOTH(BINARY, __hadd_rn, __hadd2_rn, a + b)
LADDER_FOR_BOTH(BINARY, __hsub_rn, __hsub2_rn, a - b)
LADDER_FOR_BOTH(BINARY, __hmul_rn, __hmul2_rn, (a * b))
LADDER_FOR_BOTH(BINARY, __hadd_sat, __hadd2_sat, __saturatef(a + b))
LADDER_FOR_BOTH(BINARY, __hsub_sat, __hsub2_sat, __saturatef(a - b))
LADDER_FOR_BOTH(BINARY, __hmul_sat, __hmul2_sat, __saturatef((a * b)))
LADDER_FOR_BOTH(BINARY, __hmax, __hmax2, fmax(a, b))
LADDER_FOR_BOTH(BINARY, __hmin, __hmin2, fmin(a, b))
LADDER_FOR_BOTH(BINARY, __hmax_nan, __hmax2_nan, a != a || a > b ? a : b)
LADDER_FOR_BOTH(BINARY, __hmin_nan, __hmin2_nan, a != a || a < b ? a : b)

LADDER_FOR_BOTH(TERNARY, __hfma, __hfma2, fma(a, b, c))
LADDER_FOR_BOTH(TERNARY, __hfma_sat, __hfma2_sat, __saturatef(fma(a, b, c)))
LADDER_FOR_BOTH(TERNARY, __hfma_relu, __hfma2_relu, fma(a, b, c) < 0 ? 0 : fma(a, b, c))

LADDER_FOR_BOTH(COMPARISON, eq, ==)
LADDER_FOR_BOTH(COMPARISON, neu, !=)
LADDER_FOR_BOTH(COMPARISON, lt, <)
LADDER_FOR_BOTH(COMPARISON, le, <=)
LADDER_FOR_BOTH(COMPARISON, gt, >)
LADDER_FOR_BOTH(COMPARISON, ge, >=)

#undef LADDER_FOR_BOTH
#undef LADDER_COMPARISON_OF
#undef LADDER_TERNARY_OF
#undef LADDER_BINARY_OF
#undef LADDER_UNARY_OF

inline bool __hne(float a, float b) { return a < b || a > b; }  // false for a NaN, unlike __hneu
inline bool __hisnan(float x) { return x != x; }
inline int __hisinf(float x) { return (x == INFINITY) - (x == -INFINITY); }
