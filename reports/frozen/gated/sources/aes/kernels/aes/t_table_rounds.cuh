// Rounds by T-tables (Daemen and Rijmen): a lookup is one byte's SubBytes and MixColumns.
//
// `Tables` has `Word lookup<kRow>(Word column)`: the entry of table kRow for that row's byte.
#pragma once

#include "aes/job.hpp"

namespace aes {

// Table 0 in each direction. Table r is the same, moved down by r rows.
struct FirstTables {
  Word entries[2][256];
};

constexpr FirstTables make_first_tables() {
  FirstTables tables{};
  for (int x = 0; x < 256; ++x) {
    tables.entries[0][x] = mixed(kByteTables.sbox[x]);
    tables.entries[1][x] = unmixed(kByteTables.inverse_sbox[x]);
  }
  return tables;
}

static __device__ const FirstTables first_tables = make_first_tables();

template <bool kInverse>
LADDER_INLINE Word table_entry(int row, unsigned x) {
  return rotate_rows(first_tables.entries[kInverse][x], row);
}

// The lookup that ShiftRows sends from row kRow to column `i`.
template <bool kInverse, int kRow, class Tables>
LADDER_INLINE Word term(const Tables& tables, const Block& state, int i) {
  return tables.template lookup<kRow>(state.columns[(i + (kInverse ? 3 : 1) * kRow) % 4]);
}

template <bool kInverse, class Tables>
LADDER_INLINE Block full_round(const Tables& tables, const Block& state, const Block& key) {
  Block next;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    next.columns[i] = key.columns[i] ^ term<kInverse, 0>(tables, state, i) ^
                      term<kInverse, 1>(tables, state, i) ^ term<kInverse, 2>(tables, state, i) ^
                      term<kInverse, 3>(tables, state, i);
  }
  return next;
}

// The last round has no MixColumns, but needs no table of its own. A forward entry holds the plain
// S-box value one row down, and the bytes of an inverse entry XOR to it: 14 ^ 9 ^ 13 ^ 11 = 1.
template <bool kInverse, class Tables>
LADDER_INLINE Block last_round(const Tables& tables, const Block& state, const Block& key) {
  Block next;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const Word a = term<kInverse, 0>(tables, state, i), b = term<kInverse, 1>(tables, state, i);
    const Word c = term<kInverse, 2>(tables, state, i), d = term<kInverse, 3>(tables, state, i);
    if constexpr (kInverse) {
      const Word ab = __byte_perm(a, b, 0x5140) ^ __byte_perm(a, b, 0x7362);
      const Word cd = __byte_perm(c, d, 0x5140) ^ __byte_perm(c, d, 0x7362);
      next.columns[i] = __byte_perm(ab, cd, 0x5410) ^ __byte_perm(ab, cd, 0x7632);
    } else {
      next.columns[i] = __byte_perm(__byte_perm(a, b, 0x61), __byte_perm(c, d, 0x43), 0x5410);
    }
  }
  return next ^ key;
}

// Rounds kFirst to kRounds.
template <bool kInverse, int kFirst, int kRounds, class Tables>
LADDER_INLINE Block rounds_from(const Tables& tables, Block state, const RoundKeys& keys) {
#pragma unroll
  for (int round = kFirst; round < kRounds; ++round) {
    state = full_round<kInverse>(tables, state, keys.of_round[round]);
  }
  return last_round<kInverse>(tables, state, keys.of_round[kRounds]);
}

template <bool kInverse, int kRounds, class Tables>
struct TableCipher {
  const Tables& tables;
  const RoundKeys& keys;

  LADDER_INLINE Block operator()(const Block& block) const {
    return rounds_from<kInverse, 1, kRounds>(tables, block ^ keys.of_round[0], keys);
  }
};

template <Mode kMode, int kRounds, class Tables>
LADDER_INLINE auto table_cipher(const Tables& tables, const RoundKeys& keys) {
  return TableCipher<kMode == Mode::Decrypt, kRounds, Tables>{tables, keys};
}

}  // namespace aes
