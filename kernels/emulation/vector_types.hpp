// CUDA's vector types, with its alignments, so that UBSan reports a misaligned wide access.
#pragma once

#define LADDER_VECTOR_TYPES(name, T)                         \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };         \
  struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; };   \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

LADDER_VECTOR_TYPES(uint, unsigned)
LADDER_VECTOR_TYPES(int, int)
LADDER_VECTOR_TYPES(float, float)
#undef LADDER_VECTOR_TYPES

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
