// The inverse S-box in 68 three-input gates. Bit 0 is the lowest.
//
// Printed by search/sbox_search.cpp for: inverse 2 1500000
// Its basis is from a circuit of NIST's Circuit Complexity team: see search/tower.hpp.
#pragma once

#include "aes/field.hpp"
#include "device/ptx.cuh"

namespace aes {

constexpr int kInverseGates = 68;

LADDER_INLINE void inverse_sbox(Word (&x)[8]) {
  using ladder::lop3;
  const Word g0 = lop3<0x81>(x[1], x[2], x[1]);
  const Word g1 = lop3<0x81>(x[4], x[0], x[4]);
  const Word g2 = lop3<0x24>(g0, g1, g0);
  const Word g3 = lop3<0x24>(x[3], g2, x[3]);
  const Word g4 = lop3<0x96>(x[6], g3, x[1]);
  const Word g5 = lop3<0x69>(x[4], g3, g4);
  const Word g6 = lop3<0x81>(x[4], x[5], x[4]);
  const Word g7 = lop3<0x81>(x[2], g1, x[2]);
  const Word g8 = lop3<0x81>(g6, g7, g6);
  const Word g9 = lop3<0x96>(g8, x[1], x[6]);
  const Word g10 = lop3<0x96>(x[0], x[7], x[1]);
  const Word g11 = lop3<0x96>(g3, g9, x[4]);
  const Word g12 = lop3<0x24>(g10, g11, g10);
  const Word g13 = lop3<0x35>(g11, g1, x[2]);
  const Word g14 = lop3<0x36>(g12, g13, x[2]);
  const Word g15 = lop3<0x56>(g9, g8, g14);
  const Word g16 = lop3<0xa6>(g4, g2, g15);
  const Word g17 = lop3<0x1e>(x[3], g5, g6);
  const Word g18 = lop3<0x24>(g12, g4, g12);
  const Word g19 = lop3<0x59>(x[7], g18, g14);
  const Word g20 = lop3<0x69>(g17, x[7], g19);
  const Word g21 = lop3<0xa9>(g0, g10, g13);
  const Word g22 = lop3<0x1b>(g9, g10, g2);
  const Word g23 = lop3<0x96>(g19, g21, g22);
  const Word g24 = lop3<0x69>(x[3], g9, g23);
  const Word g25 = lop3<0x78>(g10, g3, g8);
  const Word g26 = lop3<0x9c>(g9, g25, g1);
  const Word g27 = lop3<0x96>(g26, g16, g21);
  const Word g28 = lop3<0xc2>(g24, g27, g16);
  const Word g29 = lop3<0x69>(g16, g20, g28);
  const Word g30 = lop3<0x43>(g29, g27, g16);
  const Word g31 = lop3<0x07>(g28, g24, g20);
  const Word g32 = lop3<0x79>(g30, g31, g24);
  const Word g33 = lop3<0x81>(g32, g31, g32);
  const Word g34 = lop3<0xd2>(g29, g32, g20);
  const Word g35 = lop3<0x81>(g33, g34, g33);
  const Word g36 = lop3<0x83>(g28, g27, g29);
  const Word g37 = lop3<0x24>(g36, g31, g36);
  const Word g38 = lop3<0x20>(g18, g37, g18);
  const Word g39 = lop3<0x81>(g36, g34, g36);
  const Word g40 = lop3<0xeb>(g10, g9, g39);
  const Word g41 = lop3<0x24>(g32, g39, g32);
  const Word g42 = lop3<0x6c>(g10, g40, g41);
  const Word g43 = lop3<0x24>(g38, g42, g38);
  const Word g44 = lop3<0x9c>(g11, g43, g33);
  const Word g45 = lop3<0x7d>(g23, g24, g36);
  const Word g46 = lop3<0x65>(x[2], g31, g45);
  const Word g47 = lop3<0x6a>(g4, g36, g38);
  const Word g48 = lop3<0x87>(g47, g8, g34);
  const Word g49 = lop3<0x56>(g7, g33, g48);
  const Word g50 = lop3<0x81>(g46, g49, g46);
  const Word g51 = lop3<0xb4>(g49, g2, g39);
  const Word g52 = lop3<0xb4>(g51, g1, g32);
  const Word g53 = lop3<0x69>(g44, g50, g52);
  const Word g54 = lop3<0x87>(g53, g6, g35);
  const Word g55 = lop3<0x63>(g12, g43, g31);
  const Word g56 = lop3<0x69>(g54, g55, g48);
  const Word g57 = lop3<0xa6>(g5, g35, g56);
  const Word g58 = lop3<0x6a>(g3, g34, g54);
  const Word g59 = lop3<0x63>(g9, g40, g32);
  const Word g60 = lop3<0x78>(g59, g0, g41);
  const Word g61 = lop3<0x96>(g58, g51, g60);
  const Word g62 = lop3<0x96>(g57, g59, g47);
  const Word g63 = lop3<0x69>(g62, g50, g38);
  const Word g64 = lop3<0x65>(x[7], g37, g45);
  const Word g65 = lop3<0x96>(g64, g56, g53);
  const Word g66 = lop3<0x69>(g65, g63, g61);
  const Word g67 = lop3<0x24>(g52, g64, g52);
  x[0] = g57;
  x[1] = g61;
  x[2] = g58;
  x[3] = g55;
  x[4] = g63;
  x[5] = g62;
  x[6] = g66;
  x[7] = g67;
}

}  // namespace aes
