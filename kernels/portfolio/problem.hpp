// Encryption of independent streams by one of five ciphers, all with 128-bit keys.
#pragma once

#include "rabbit/problem.hpp"
#include "sosemanuk/problem.hpp"

namespace portfolio {

using streams::Cipher;

class Problem : public streams::Problem {
 public:
  Problem() : Problem(cipher_named(next_case->text("cipher"))) {}

 protected:
  // Whether any block of a stream can be made without the ones before.
  const bool has_counter = cipher == Cipher::Salsa20_12 || cipher == Cipher::Aes128Ctr;

 private:
  // A single stream's key is a constant, as in the cipher's own study, whose kernel takes it from
  // the host.
  explicit Problem(Cipher chosen)
      : streams::Problem(chosen, 16,
                         chosen == Cipher::Rabbit || chosen == Cipher::Salsa20_12 ? 8 : 16,
                         next_case->integer("streams") == 1) {}

  static Cipher cipher_named(const std::string& name) {
    if (name == "hc128") return Cipher::Hc128;
    if (name == "rabbit") return Cipher::Rabbit;
    if (name == "salsa20-12") return Cipher::Salsa20_12;
    if (name == "sosemanuk") return Cipher::Sosemanuk;
    if (name == "aes128-ctr") return Cipher::Aes128Ctr;
    throw ladder::InvalidCase("there is no cipher \"" + name + "\"");
  }

  // Each cipher's own study explains its count.
  streams::Cost cost() const final {
    if (cipher == Cipher::Rabbit) return rabbit::cost(size, true);
    if (cipher == Cipher::Sosemanuk) return sosemanuk::cost(size);
    if (cipher == Cipher::Salsa20_12) {
      const double alu = ladder::divide_up(size, 64) * (32.0 * 12 - 23);
      return {alu, alu, 0, 0};
    }
    if (cipher == Cipher::Aes128Ctr) {
      // Set-up is the key schedule's 40 lookups, and the 27 that are then cached.
      constexpr double kSetup = 40 + 27, kBlock = 16 * 10 - 27;
      return streams::stream_cost({0, kSetup, kSetup, 0}, {0, kBlock, kBlock, 0}, size);
    }
    // HC-128 expands 1280 words, stores 1024 of them, and updates those.
    constexpr double kAlu = 8 * 1280 + 5 * 1024, kAccesses = 1024 + 4 * 1024;
    return streams::stream_cost({kAlu, kAlu + kAccesses, kAccesses, 1.5 * 1280 + 1024},
                                {4 * 5, 4 * 9, 4 * 4, 2}, size);
  }
};

}  // namespace portfolio
