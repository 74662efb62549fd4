// The inverse S-box in 74 three-input gates. Bit 0 is the lowest.
//
// Printed by search/sbox_search.cpp for: inverse 4 1000000
#pragma once

#include "aes/field.hpp"
#include "device/ptx.cuh"

namespace aes {

constexpr int kInverseGates = 74;

LADDER_INLINE void inverse_sbox(Word (&x)[8]) {
  using ladder::lop3;
  const Word g0 = lop3<0x96>(x[6], x[3], x[0]);
  const Word g1 = lop3<0x96>(g0, x[2], x[1]);
  const Word g2 = lop3<0x69>(g0, x[6], x[5]);
  const Word g3 = lop3<0x24>(g1, g2, g1);
  const Word g4 = lop3<0x81>(g3, x[4], g3);
  const Word g5 = lop3<0x24>(g4, x[2], g4);
  const Word g6 = lop3<0x81>(g5, x[7], g5);
  const Word g7 = lop3<0x96>(g3, x[6], x[3]);
  const Word g8 = lop3<0x81>(g4, g7, g4);
  const Word g9 = lop3<0x96>(g8, g3, g0);
  const Word g10 = lop3<0x81>(g6, g9, g6);
  const Word g11 = lop3<0x69>(g10, g8, x[3]);
  const Word g12 = lop3<0x24>(g5, g1, g5);
  const Word g13 = lop3<0x81>(g11, g12, g11);
  const Word g14 = lop3<0x95>(g13, g7, x[0]);
  const Word g15 = lop3<0xa9>(g9, g12, x[7]);
  const Word g16 = lop3<0xe1>(g15, g8, g2);
  const Word g17 = lop3<0xd2>(g16, g6, g1);
  const Word g18 = lop3<0x4b>(g17, g11, g0);
  const Word g19 = lop3<0x2d>(g18, g11, x[6]);
  const Word g20 = lop3<0x9c>(g10, g19, g5);
  const Word g21 = lop3<0x4b>(g15, g3, g0);
  const Word g22 = lop3<0x24>(g13, g2, g13);
  const Word g23 = lop3<0xe1>(g16, g4, g22);
  const Word g24 = lop3<0x1b>(g22, g5, x[6]);
  const Word g25 = lop3<0x69>(g21, g23, g24);
  const Word g26 = lop3<0xc9>(g5, g23, x[7]);
  const Word g27 = lop3<0x9c>(g20, g25, g26);
  const Word g28 = lop3<0x2d>(g14, g27, g20);
  const Word g29 = lop3<0x96>(g28, g24, g17);
  const Word g30 = lop3<0xb1>(g29, g25, g26);
  const Word g31 = lop3<0x16>(g29, g27, g20);
  const Word g32 = lop3<0x24>(g31, g26, g31);
  const Word g33 = lop3<0x81>(g30, g32, g30);
  const Word g34 = lop3<0xc5>(g30, g27, g26);
  const Word g35 = lop3<0x24>(g34, g30, g34);
  const Word g36 = lop3<0xa9>(g32, g29, g20);
  const Word g37 = lop3<0x81>(g35, g36, g35);
  const Word g38 = lop3<0x81>(g33, g37, g33);
  const Word g39 = lop3<0xd7>(g38, g34, g6);
  const Word g40 = lop3<0xe1>(g39, g34, g1);
  const Word g41 = lop3<0xb4>(g40, g37, x[6]);
  const Word g42 = lop3<0x28>(g38, g34, g12);
  const Word g43 = lop3<0x87>(g42, g33, g22);
  const Word g44 = lop3<0x9f>(g36, g2, x[5]);
  const Word g45 = lop3<0xb4>(g44, g30, g8);
  const Word g46 = lop3<0x39>(g35, g45, g0);
  const Word g47 = lop3<0x2d>(g46, g38, g10);
  const Word g48 = lop3<0x69>(g41, g43, g47);
  const Word g49 = lop3<0x04>(g35, g3, g35);
  const Word g50 = lop3<0xe1>(g49, g34, g9);
  const Word g51 = lop3<0x4b>(g42, g30, g2);
  const Word g52 = lop3<0x69>(g50, g51, g40);
  const Word g53 = lop3<0x96>(g52, g49, g45);
  const Word g54 = lop3<0xa4>(g32, g8, g32);
  const Word g55 = lop3<0x6f>(g37, g6, x[0]);
  const Word g56 = lop3<0xe1>(g51, g32, g13);
  const Word g57 = lop3<0x69>(g55, g56, g39);
  const Word g58 = lop3<0xe1>(g57, g38, g5);
  const Word g59 = lop3<0x96>(g58, g50, g43);
  const Word g60 = lop3<0x81>(g55, g59, g55);
  const Word g61 = lop3<0x87>(g47, g36, g11);
  const Word g62 = lop3<0xb4>(g61, g30, g7);
  const Word g63 = lop3<0x69>(g54, g60, g62);
  const Word g64 = lop3<0x24>(g57, g61, g57);
  const Word g65 = lop3<0x69>(g64, g49, g44);
  const Word g66 = lop3<0x81>(g63, g65, g63);
  const Word g67 = lop3<0x69>(g58, g53, g41);
  const Word g68 = lop3<0x69>(g65, g53, g46);
  const Word g69 = lop3<0x24>(g68, g39, g68);
  const Word g70 = lop3<0xa9>(g7, g32, g69);
  const Word g71 = lop3<0x96>(g60, g48, g45);
  const Word g72 = lop3<0x69>(g67, g63, g53);
  const Word g73 = lop3<0x96>(g72, g56, g44);
  x[0] = g48;
  x[1] = g53;
  x[2] = g66;
  x[3] = g67;
  x[4] = g64;
  x[5] = g70;
  x[6] = g71;
  x[7] = g73;
}

}  // namespace aes
