// Reads records of r, s and a ciphertext, and writes a tag for each.
#include <cstdio>

#include "secretbox/libsodium.hpp"

using namespace secretbox;

int main() {
  struct {
    uint4 r, s;
    Byte ciphertext[52];
  } given;
  while (std::fread(&given, 84, 1, stdin) == 1) {
    Sums sum{};
    sum.add(polynomial(given.r, given.ciphertext, sizeof given.ciphertext));
    const uint4 tag = tag_of(carried(sum) * clamped(given.r), given.s);
    std::fwrite(&tag, sizeof tag, 1, stdout);
  }
}
