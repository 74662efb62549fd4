// The forward S-box in 70 three-input gates. Bit 0 is the lowest.
//
// Printed by search/sbox_search.cpp for: forward 4 1000000
#pragma once

#include "aes/field.hpp"
#include "device/ptx.cuh"

namespace aes {

constexpr int kForwardGates = 70;

LADDER_INLINE void forward_sbox(Word (&x)[8]) {
  using ladder::lop3;
  const Word g0 = lop3<0x24>(x[7], x[3], x[7]);
  const Word g1 = lop3<0x96>(x[6], x[2], x[1]);
  const Word g2 = lop3<0x81>(g0, g1, g0);
  const Word g3 = lop3<0x69>(g2, x[2], x[0]);
  const Word g4 = lop3<0x69>(g3, x[4], x[3]);
  const Word g5 = lop3<0x24>(g4, g1, g4);
  const Word g6 = lop3<0x96>(g5, x[7], x[5]);
  const Word g7 = lop3<0x24>(g6, x[6], g6);
  const Word g8 = lop3<0x24>(g0, x[4], g0);
  const Word g9 = lop3<0x69>(g7, g3, g8);
  const Word g10 = lop3<0x69>(g9, g2, x[2]);
  const Word g11 = lop3<0xed>(g9, g2, g8);
  const Word g12 = lop3<0x87>(g11, g9, g0);
  const Word g13 = lop3<0x9c>(g10, g12, x[6]);
  const Word g14 = lop3<0x95>(g6, g5, x[4]);
  const Word g15 = lop3<0x24>(g10, g0, g10);
  const Word g16 = lop3<0x63>(g15, g12, x[1]);
  const Word g17 = lop3<0x96>(g14, g16, g7);
  const Word g18 = lop3<0x2d>(g17, g1, g8);
  const Word g19 = lop3<0x69>(g13, g18, x[7]);
  const Word g20 = lop3<0x24>(g10, g5, g10);
  const Word g21 = lop3<0x74>(g20, g3, g2);
  const Word g22 = lop3<0x24>(g21, g16, g21);
  const Word g23 = lop3<0xd1>(g6, g4, g8);
  const Word g24 = lop3<0x96>(g23, g17, g11);
  const Word g25 = lop3<0x65>(g20, g7, x[4]);
  const Word g26 = lop3<0x96>(g13, g25, x[7]);
  const Word g27 = lop3<0x25>(g22, g24, g26);
  const Word g28 = lop3<0x6c>(g19, g27, g22);
  const Word g29 = lop3<0x86>(g28, g27, g24);
  const Word g30 = lop3<0xad>(g29, g27, g19);
  const Word g31 = lop3<0xf6>(g30, g6, g8);
  const Word g32 = lop3<0xa3>(g29, g26, g22);
  const Word g33 = lop3<0x24>(g32, g28, g32);
  const Word g34 = lop3<0x64>(g32, g24, g26);
  const Word g35 = lop3<0xc2>(g33, g34, g19);
  const Word g36 = lop3<0x24>(g35, g30, g35);
  const Word g37 = lop3<0x24>(g36, g33, g36);
  const Word g38 = lop3<0x24>(g32, g30, g32);
  const Word g39 = lop3<0x06>(g38, g9, g8);
  const Word g40 = lop3<0x39>(g37, g39, g3);
  const Word g41 = lop3<0x69>(g36, g30, g28);
  const Word g42 = lop3<0x25>(g32, x[1], g32);
  const Word g43 = lop3<0x36>(g41, g42, g2);
  const Word g44 = lop3<0x78>(g43, g35, g1);
  const Word g45 = lop3<0x1e>(g44, g30, g4);
  const Word g46 = lop3<0xe1>(g45, g37, g20);
  const Word g47 = lop3<0x87>(g46, g35, g8);
  const Word g48 = lop3<0x69>(g31, g40, g47);
  const Word g49 = lop3<0x36>(g41, g39, g7);
  const Word g50 = lop3<0x09>(g38, g15, g4);
  const Word g51 = lop3<0x96>(g45, g49, g50);
  const Word g52 = lop3<0x87>(g51, g33, g10);
  const Word g53 = lop3<0x78>(g52, g32, g15);
  const Word g54 = lop3<0x87>(g50, g28, g0);
  const Word g55 = lop3<0x80>(g33, x[6], g33);
  const Word g56 = lop3<0x69>(g54, g55, g43);
  const Word g57 = lop3<0x69>(g48, g53, g56);
  const Word g58 = lop3<0xe1>(g47, g36, g6);
  const Word g59 = lop3<0x24>(g58, g53, g58);
  const Word g60 = lop3<0x87>(g59, g28, g9);
  const Word g61 = lop3<0x96>(g60, g55, g40);
  const Word g62 = lop3<0x81>(g52, g55, g52);
  const Word g63 = lop3<0x69>(g62, g58, g42);
  const Word g64 = lop3<0x69>(g61, g48, g46);
  const Word g65 = lop3<0x69>(g63, g64, g49);
  const Word g66 = lop3<0xe1>(g52, g36, g5);
  const Word g67 = lop3<0x69>(g66, g54, g51);
  const Word g68 = lop3<0x96>(g67, g46, g44);
  const Word g69 = lop3<0x81>(g48, g42, g48);
  x[0] = g57;
  x[1] = g61;
  x[2] = g62;
  x[3] = g65;
  x[4] = g68;
  x[5] = g59;
  x[6] = g69;
  x[7] = g64;
}

}  // namespace aes
