// Rotations by whole bytes, on either of two pipes.
#pragma once

#include "aes/field.hpp"

namespace aes {

// The ALU takes one instruction, and the FMA pipe two or three. Those are free where the ALU is the
// limit, since it then leaves every other issue slot empty.
enum class Pipe { Alu, Fma };

// dp2a: the halves of `halves` times the two high bytes of `bytes`, plus `sum`.
LADDER_INLINE Word dot_with_high_bytes(Word halves, Word bytes, Word sum) {
#ifdef LADDER_EMULATION
  return (halves & 0xffff) * byte_of(bytes, 2) + (halves >> 16) * byte_of(bytes, 3) + sum;
#else
  return __dp2a_hi(halves, bytes, sum);
#endif
}

// As `rotate_rows`, by 1 to 3. A product moves bytes up, and dot products bring the others down.
template <Pipe kPipe>
LADDER_INLINE Word rotate_on(Word word, int rows) {
  if constexpr (kPipe == Pipe::Alu) return rotate_rows(word, rows);
  const Word up = word << 8 * rows;
  if (rows == 1) return __dp4a(word, 0x01000000u, up);
  if (rows == 2) return dot_with_high_bytes(word, 0x01000000, up);
  // Byte 3 needs a factor of 65536, which is one more than a half holds.
  return __dp4a(word, 0x01000100u, dot_with_high_bytes(0xffff0100, word, up));
}

}  // namespace aes
