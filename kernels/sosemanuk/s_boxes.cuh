// Serpent's S-boxes (Anderson, Biham and Knudsen) on 32 columns at once, as circuits of LOP3.
//
// A randomised search found the circuits, which take 7 or 8 gates. Compiling checks each against
// its table.
#pragma once

#include "device/ptx.cuh"
#include "streams/job.hpp"

namespace sosemanuk {

using streams::Word;

// Word i holds bit i of each of the 32 columns.
struct Slices {
  Word x[4];
};

// Signals 0 to 3 are the inputs, and each gate adds one. Bit 4a + 2b + c of `truth` is its value.
struct Gate {
  int a, b, c;
  unsigned truth;
};

struct SBox {
  int table[16];
  int outputs[4];
  Gate gates[8];  // a last one with no truth is unused
};

// clang-format off
inline constexpr SBox kSBoxes[8] = {
    {{3, 8, 15, 1, 10, 6, 5, 11, 14, 13, 4, 2, 7, 0, 9, 12}, {7, 9, 11, 5},
     {{0, 2, 3, 0xc6}, {0, 1, 4, 0x96}, {1, 3, 4, 0x34}, {0, 4, 6, 0xab},
      {0, 1, 3, 0xd4}, {5, 7, 8, 0x96}, {5, 6, 9, 0x16}, {2, 4, 10, 0x95}}},
    {{15, 12, 2, 7, 9, 0, 5, 10, 1, 11, 14, 8, 6, 13, 3, 4}, {8, 9, 5, 10},
     {{0, 1, 2, 0xa6}, {0, 3, 4, 0x99}, {0, 1, 3, 0xd8}, {0, 1, 3, 0x96},
      {4, 6, 7, 0x17}, {4, 6, 7, 0x65}, {4, 6, 7, 0x59}}},
    {{8, 6, 7, 9, 3, 12, 10, 15, 13, 1, 14, 4, 0, 11, 5, 2}, {5, 9, 10, 7},
     {{0, 2, 3, 0x6a}, {1, 2, 4, 0x96}, {0, 1, 2, 0xda}, {1, 3, 6, 0x65},
      {0, 1, 3, 0x36}, {4, 7, 8, 0x4b}, {4, 7, 8, 0xd2}}},
    {{0, 15, 11, 8, 12, 9, 6, 3, 13, 1, 2, 4, 10, 7, 5, 14}, {11, 8, 9, 6},
     {{0, 2, 3, 0x62}, {0, 1, 2, 0x1a}, {1, 4, 5, 0x16}, {0, 1, 3, 0xb6},
      {0, 4, 7, 0x66}, {3, 5, 7, 0x6c}, {1, 4, 9, 0x1e}, {2, 7, 10, 0x98}}},
    {{1, 15, 8, 3, 12, 0, 11, 6, 2, 5, 4, 10, 9, 14, 7, 13}, {5, 11, 9, 7},
     {{0, 1, 3, 0x42}, {1, 2, 4, 0x69}, {0, 2, 3, 0x5a}, {1, 5, 6, 0x59},
      {1, 6, 7, 0x42}, {0, 5, 8, 0x6a}, {3, 4, 5, 0x1e}, {0, 7, 10, 0xa9}}},
    {{15, 5, 2, 11, 4, 10, 9, 12, 0, 3, 14, 8, 13, 6, 7, 1}, {7, 5, 11, 9},
     {{0, 1, 3, 0x38}, {2, 3, 4, 0xa9}, {0, 1, 3, 0x8e}, {0, 2, 6, 0x99},
      {1, 3, 5, 0x36}, {2, 6, 8, 0xa6}, {1, 7, 8, 0xa6}, {0, 5, 10, 0x65}}},
    {{7, 2, 12, 5, 8, 4, 6, 11, 14, 9, 1, 15, 13, 3, 10, 0}, {7, 5, 11, 9},
     {{1, 2, 3, 0x96}, {0, 3, 4, 0x59}, {0, 2, 4, 0x9e}, {3, 4, 6, 0x75},
      {0, 3, 7, 0x7a}, {2, 4, 8, 0x65}, {2, 3, 8, 0x78}, {6, 9, 10, 0x61}}},
    {{1, 13, 15, 0, 14, 8, 2, 11, 7, 4, 12, 10, 9, 3, 5, 6}, {9, 7, 11, 5},
     {{0, 1, 2, 0xb6}, {0, 3, 4, 0x6a}, {0, 1, 3, 0x1a}, {2, 5, 6, 0x56},
      {2, 3, 7, 0x34}, {0, 1, 8, 0x95}, {1, 6, 8, 0x56}, {3, 5, 10, 0x68}}}};
// clang-format on

constexpr bool circuit_matches_table(const SBox& box) {
  for (int x = 0; x < 16; ++x) {
    int signals = x, y = 0;
    const auto bit = [&](int signal) { return signals >> signal & 1; };
    for (int i = 0; i < 8; ++i) {
      const Gate gate = box.gates[i];
      signals |= (gate.truth >> (4 * bit(gate.a) + 2 * bit(gate.b) + bit(gate.c)) & 1) << (4 + i);
    }
    for (int i = 0; i < 4; ++i) y |= bit(box.outputs[i]) << i;
    if (y != box.table[x]) return false;
  }
  return true;
}

template <int kBox, int kGate = 0>
LADDER_INLINE void run_gates(Word (&signals)[12]) {
  constexpr Gate kOwn = kSBoxes[kBox].gates[kGate];
  signals[4 + kGate] = ladder::lop3<kOwn.truth>(signals[kOwn.a], signals[kOwn.b], signals[kOwn.c]);
  if constexpr (kGate < 7) run_gates<kBox, kGate + 1>(signals);
}

template <int kBox>
LADDER_INLINE Slices substituted(Slices in) {
  constexpr SBox kOwn = kSBoxes[kBox];
  Word signals[12] = {in.x[0], in.x[1], in.x[2], in.x[3]};
  run_gates<kBox>(signals);
  return {{signals[kOwn.outputs[0]], signals[kOwn.outputs[1]], signals[kOwn.outputs[2]],
           signals[kOwn.outputs[3]]}};
}

static_assert([] {
  bool all = true;
  for (const SBox& box : kSBoxes) all = all && circuit_matches_table(box);
  return all;
}());

}  // namespace sosemanuk
