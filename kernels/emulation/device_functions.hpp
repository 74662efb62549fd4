// Host forms of CUDA's built-in device functions.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "fibres.hpp"

inline void __syncthreads() { ladder::emulation::block_barrier(); }
inline void __syncwarp(unsigned mask = ~0u) { ladder::emulation::warp_barrier(mask); }
inline void __threadfence() {}
inline void __threadfence_block() {}

template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
  const unsigned group = ladder::emulation::lane() & -width;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  bits = ladder::emulation::warp_exchange(mask, bits, group | (source & (width - 1)));
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int flipped, int width = warpSize) {
  const int lane = ladder::emulation::lane();
  const int source = lane ^ flipped;
  return __shfl_sync(mask, value, source > (lane | (width - 1)) ? lane : source);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  const unsigned lane = ladder::emulation::lane() % width;
  return __shfl_sync(mask, value, lane >= delta ? lane - delta : lane, width);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  const unsigned lane = ladder::emulation::lane() % width;
  return __shfl_sync(mask, value, lane + delta < unsigned(width) ? lane + delta : lane, width);
}

inline unsigned __ballot_sync(unsigned mask, int predicate) {
  return ladder::emulation::warp_ballot(mask, predicate);
}
inline int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
inline int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }

// Fibres switch only where they wait, so a plain update is atomic.
template <class T, class U>
T atomicAdd(T* address, U amount) {
  const T old = *address;
  *address = old + amount;
  return old;
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (std::uint64_t{high} << 32 | low) << (shift & 31) >> 32;
}

inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += (a >> shift & 0xff) * (b >> shift & 0xff);
  return sum;
}

inline int __popc(unsigned x) { return __builtin_popcount(x); }

template <class T>
T __ldg(const T* address) {
  return *address;
}

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
