#include "aes/job.hpp"

namespace aes {
namespace {

Word substituted(Word word) {
  const Byte* sbox = kByteTables.sbox;
  return column(sbox[byte_of(word, 0)], sbox[byte_of(word, 1)], sbox[byte_of(word, 2)],
                sbox[byte_of(word, 3)]);
}

}  // namespace

RoundKeys expand_key(const Byte* key, std::size_t key_bytes) {
  const int key_words = key_bytes / 4;
  RoundKeys keys{{}, key_words + 6};
  const auto word = [&keys](int i) -> Word& { return keys.of_round[i / 4].columns[i % 4]; };
  for (int i = 0; i < key_words; ++i, key += 4) word(i) = column(key[0], key[1], key[2], key[3]);
  Byte round_constant = 1;
  for (int i = key_words; i < 4 * (keys.rounds + 1); ++i) {
    Word previous = word(i - 1);
    if (i % key_words == 0) {
      previous = substituted(rotate_rows(previous, 3)) ^ round_constant;
      round_constant = times_two(round_constant);
    } else if (key_words == 8 && i % key_words == 4) {
      previous = substituted(previous);
    }
    word(i) = word(i - key_words) ^ previous;
  }
  return keys;
}

RoundKeys inverted(const RoundKeys& keys) {
  RoundKeys result = keys;
  for (int round = 0; round <= keys.rounds; ++round) {
    result.of_round[round] = keys.of_round[keys.rounds - round];
    if (round == 0 || round == keys.rounds) continue;
    for (Word& word : result.of_round[round].columns) {
      Word sum = 0;
      for (int row = 0; row < 4; ++row) sum ^= rotate_rows(unmixed(byte_of(word, row)), row);
      word = sum;
    }
  }
  return result;
}

}  // namespace aes
