// The forward S-box in 63 three-input gates. Bit 0 is the lowest.
//
// Printed by search/sbox_search.cpp for: forward 1 1500000
// Its basis is from a circuit of NIST's Circuit Complexity team: see search/tower.hpp.
#pragma once

#include "aes/field.hpp"
#include "device/ptx.cuh"

namespace aes {

constexpr int kForwardGates = 63;

LADDER_INLINE void forward_sbox(Word (&x)[8]) {
  using ladder::lop3;
  const Word g0 = lop3<0x81>(x[6], x[5], x[6]);
  const Word g1 = lop3<0x81>(x[4], x[5], x[4]);
  const Word g2 = lop3<0x69>(x[7], x[2], g1);
  const Word g3 = lop3<0x69>(x[0], g0, g2);
  const Word g4 = lop3<0x96>(g3, x[5], x[3]);
  const Word g5 = lop3<0x96>(g4, g1, x[7]);
  const Word g6 = lop3<0x69>(g5, x[1], x[0]);
  const Word g7 = lop3<0x24>(g3, g6, g3);
  const Word g8 = lop3<0x4b>(x[0], g5, g7);
  const Word g9 = lop3<0x6c>(x[7], g8, x[0]);
  const Word g10 = lop3<0x69>(x[4], g6, x[2]);
  const Word g11 = lop3<0x81>(g10, g1, g10);
  const Word g12 = lop3<0x65>(g2, g5, g6);
  const Word g13 = lop3<0xc9>(g11, g12, x[0]);
  const Word g14 = lop3<0x9a>(g6, g4, g13);
  const Word g15 = lop3<0x41>(g2, x[0], g11);
  const Word g16 = lop3<0x96>(g9, g14, g15);
  const Word g17 = lop3<0x24>(g7, x[0], g7);
  const Word g18 = lop3<0x81>(g4, g1, g4);
  const Word g19 = lop3<0x24>(x[6], g17, x[6]);
  const Word g20 = lop3<0x78>(g13, x[5], g19);
  const Word g21 = lop3<0x59>(g0, g10, g20);
  const Word g22 = lop3<0xe1>(g19, g21, g16);
  const Word g23 = lop3<0x56>(g17, g18, g22);
  const Word g24 = lop3<0x69>(g23, g8, g20);
  const Word g25 = lop3<0x36>(g3, g24, g1);
  const Word g26 = lop3<0x69>(g24, g14, x[1]);
  const Word g27 = lop3<0x36>(g25, g21, g26);
  const Word g28 = lop3<0x96>(g16, g27, g25);
  const Word g29 = lop3<0xf1>(g16, g25, g27);
  const Word g30 = lop3<0x24>(g26, g29, g26);
  const Word g31 = lop3<0x1e>(g16, g28, g30);
  const Word g32 = lop3<0x24>(g31, g30, g31);
  const Word g33 = lop3<0x65>(g27, g31, g28);
  const Word g34 = lop3<0x69>(g31, g33, g30);
  const Word g35 = lop3<0x24>(g27, g34, g27);
  const Word g36 = lop3<0x24>(g35, g31, g35);
  const Word g37 = lop3<0x41>(x[0], g5, g30);
  const Word g38 = lop3<0x06>(g30, g2, g37);
  const Word g39 = lop3<0xc6>(g27, g38, x[0]);
  const Word g40 = lop3<0x6c>(g6, g39, g35);
  const Word g41 = lop3<0x6a>(g3, g36, g40);
  const Word g42 = lop3<0x63>(g19, g41, g34);
  const Word g43 = lop3<0x93>(g4, g42, g35);
  const Word g44 = lop3<0x65>(x[7], g32, g43);
  const Word g45 = lop3<0x24>(g44, g41, g44);
  const Word g46 = lop3<0xa9>(g5, g30, g45);
  const Word g47 = lop3<0x9c>(g36, g43, g1);
  const Word g48 = lop3<0x36>(g5, g42, g27);
  const Word g49 = lop3<0x36>(g30, g46, g11);
  const Word g50 = lop3<0x96>(g47, g48, g49);
  const Word g51 = lop3<0xc9>(g10, g45, g33);
  const Word g52 = lop3<0x81>(g47, g51, g47);
  const Word g53 = lop3<0x87>(g39, g31, g7);
  const Word g54 = lop3<0x9c>(g2, g53, g27);
  const Word g55 = lop3<0xd2>(g40, g32, g17);
  const Word g56 = lop3<0x69>(g52, g54, g55);
  const Word g57 = lop3<0xb4>(g42, x[5], g34);
  const Word g58 = lop3<0x96>(g56, g39, g57);
  const Word g59 = lop3<0x56>(g0, g33, g58);
  const Word g60 = lop3<0x6c>(g18, g48, g31);
  const Word g61 = lop3<0x56>(g11, g27, g60);
  const Word g62 = lop3<0x69>(g58, g54, g37);
  x[0] = g44;
  x[1] = g46;
  x[2] = g50;
  x[3] = g59;
  x[4] = g52;
  x[5] = g61;
  x[6] = g62;
  x[7] = g56;
}

}  // namespace aes
