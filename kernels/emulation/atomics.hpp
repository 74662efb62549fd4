// Fibres switch only where they wait, so a plain update is atomic.
#pragma once

#include <type_traits>

// Each comes in three scopes. Integers wrap, as on a GPU.
#define LADDER_ATOMIC_IN_SCOPE(name, updated)       \
  template <class T>                                \
  T name(T* address, std::common_type_t<T> value) { \
    const T old = *address;                         \
    *address = updated;                             \
    return old;                                     \
  }
#define LADDER_ATOMIC(name, updated)            \
  LADDER_ATOMIC_IN_SCOPE(name, updated)         \
  LADDER_ATOMIC_IN_SCOPE(name##_block, updated) \
  LADDER_ATOMIC_IN_SCOPE(name##_system, updated)

namespace ladder::emulation {

template <class T>
auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::make_unsigned_t<T>>(value);
  } else {
    return value;
  }
}

}  // namespace ladder::emulation

LADDER_ATOMIC(atomicAdd, ladder::emulation::wrapping(old) + value)
LADDER_ATOMIC(atomicSub, ladder::emulation::wrapping(old) - value)
LADDER_ATOMIC(atomicExch, value)
LADDER_ATOMIC(atomicMin, value < old ? value : old)
LADDER_ATOMIC(atomicMax, value > old ? value : old)
LADDER_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
LADDER_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)
LADDER_ATOMIC(atomicAnd, (old & value))
LADDER_ATOMIC(atomicOr, old | value)
LADDER_ATOMIC(atomicXor, old ^ value)
#undef LADDER_ATOMIC
#undef LADDER_ATOMIC_IN_SCOPE

template <class T>
T atomicCAS(T* address, std::common_type_t<T> expected, std::common_type_t<T> value) {
  const T old = *address;
  if (old == expected) *address = value;
  return old;
}
#define atomicCAS_block atomicCAS
#define atomicCAS_system atomicCAS
