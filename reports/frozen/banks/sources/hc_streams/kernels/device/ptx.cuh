// PTX instructions that CUDA C++ has no function for, each with a host form for emulation.
#pragma once

#include "device/launch.cuh"

namespace ladder {

LADDER_INLINE void prefetch_to_l2([[maybe_unused]] const void* address) {
#ifndef LADDER_EMULATION
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

// Any function of three bits: bit 4a + 2b + c of the table. The compiler keeps it as one gate.
template <unsigned kTable>
LADDER_INLINE std::uint32_t lop3(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
#ifdef LADDER_EMULATION
  const auto of_c = [c](unsigned two) { return (two & 2 ? c : 0) | (two & 1 ? ~c : 0); };
  return (a & ((b & of_c(kTable >> 6)) | (~b & of_c(kTable >> 4)))) |
         (~a & ((b & of_c(kTable >> 2)) | (~b & of_c(kTable))));
#else
  std::uint32_t result;
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(kTable));
  return result;
#endif
}

// Each byte filled with its highest bit. __byte_perm cannot select this mode of PRMT.
LADDER_INLINE std::uint32_t byte_signs(std::uint32_t word) {
#ifdef LADDER_EMULATION
  return (word >> 7 & 0x01010101) * 0xff;
#else
  asm("prmt.b32 %0, %0, 0, 0xba98;" : "+r"(word));
  return word;
#endif
}

// Dynamic shared memory by 32-bit address, so that any instruction can compute a whole one.
LADDER_INLINE unsigned dynamic_shared_address() {
#ifdef LADDER_EMULATION
  return 0;
#else
  return __cvta_generic_to_shared(dynamic_shared<char>());
#endif
}

template <class T>
LADDER_INLINE T& shared_at(unsigned address) {
#ifdef LADDER_EMULATION
  return *reinterpret_cast<T*>(dynamic_shared<char>() + address);
#else
  return *static_cast<T*>(__cvta_shared_to_generic(address));
#endif
}

}  // namespace ladder
