// The cipher as FIPS 197 writes it, one transformation after another, on a state anywhere.
#pragma once

#include "aes/job.hpp"

namespace aes {

// `between` is called after each transformation.
template <bool kInverse, class Rounds, class Between>
LADDER_ANYWHERE void cipher(const Rounds& rounds, typename Rounds::Unit* state,
                            const RoundKeys& keys, Between between) {
  using Unit = typename Rounds::Unit;
  for (int round = 0; round <= keys.rounds; ++round) {
    if (round > 0) {
      rounds.template sub_bytes<kInverse>(state);
      between();
      rounds.template shift_rows<kInverse>(state);
      between();
    }
    if (round > 0 && round < keys.rounds) {
      rounds.template mix_columns<kInverse>(state);
      between();
    }
    const Unit* key = reinterpret_cast<const Unit*>(keys.of_round[round].columns);
    for (unsigned i = 0; i < kBlockBytes / sizeof(Unit); ++i) state[i] ^= key[i];
    between();
  }
}

// Block `i` of a job, with no copy of the block: ECB works in the output buffer. CTR's state is
// the counter, which is the thread's own, so only its final XOR touches the buffers.
template <Mode kMode, class Rounds>
LADDER_ANYWHERE void transform_in_buffer(const Rounds& rounds, const Job& job, std::size_t i) {
  using Unit = typename Rounds::Unit;
  constexpr unsigned kUnits = kBlockBytes / sizeof(Unit);
  const Unit* in = reinterpret_cast<const Unit*>(job.in) + i * kUnits;
  Unit* out = reinterpret_cast<Unit*>(job.out) + i * kUnits;
  if constexpr (kMode == Mode::Ctr) {
    Block keystream = job.counter.plus(i).block();
    Unit* state = reinterpret_cast<Unit*>(keystream.columns);
    cipher<false>(rounds, state, job.keys, [] {});
    if (i == job.whole_blocks()) return job.finish_partial_block(keystream);
    for (unsigned u = 0; u < kUnits; ++u) out[u] = in[u] ^ state[u];
  } else {
    // Without this, the compiler carries the state in registers: it does the block copy itself.
    const auto leave_in_memory = [] { asm volatile("" ::: "memory"); };
    for (unsigned u = 0; u < kUnits; ++u) out[u] = in[u];
    leave_in_memory();
    cipher<kMode == Mode::Decrypt>(rounds, out, job.keys, leave_in_memory);
  }
}

}  // namespace aes
