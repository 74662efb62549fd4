// CTR with most of rounds 1 and 2 cached.
//
// A thread's blocks lie 256 apart, so the counter's lowest byte never changes for it, and the
// next one counts. That byte reaches one column in round 1 and four lookups in round 2. The other
// 27 lookups of those rounds change only when it wraps, once in 256 blocks.
#pragma once

#include "aes/permuted_tables.cuh"

namespace aes {

class CounterCache {
 public:
  LADDER_INLINE CounterCache(const PermutedTables& tables, Counter counter, const RoundKeys& keys) {
    const Block start = counter.block() ^ keys.of_round[0];
    const Block first = full_round<false>(tables, start, keys.of_round[1]);
    // XOR takes the counting byte's terms out again.
    column_ = first.columns[1] ^ tables.lookup<2>(start.columns[3]);
    second_ = full_round<false>(tables, first, keys.of_round[2]) ^ terms(tables, first.columns[1]);
    key_byte_ = byte_of(keys.of_round[0].columns[3], 2);
  }

  // The state after round 2, for the counter whose second-lowest byte is `counting_byte`.
  LADDER_INLINE Block after_round_two(const PermutedTables& tables, unsigned counting_byte) const {
    return second_ ^ terms(tables, column_ ^ tables.lookup<2>((counting_byte ^ key_byte_) << 16));
  }

 private:
  // What column 1 adds to each column of the next round.
  LADDER_INLINE static Block terms(const PermutedTables& tables, Word column) {
    return {{tables.lookup<1>(column), tables.lookup<0>(column), tables.lookup<3>(column),
             tables.lookup<2>(column)}};
  }

  Word column_;
  Block second_;
  Word key_byte_;
};

constexpr unsigned kTeamThreads = 256;  // one for each value of the counter's lowest byte

template <int kRounds>
__global__ void __launch_bounds__(PermutedTables::kThreads)
    cached_ctr(const Job job, unsigned rows_each) {
  const PermutedTables tables;
  tables.fill<false>();

  // Each team of 256 threads takes a run of 4 KiB rows. All loop equally often: in a loop that
  // can diverge, the compiler adds the tables' base to each address, not a uniform register.
  const std::size_t team = ladder::global_thread_index() / kTeamThreads;
  std::size_t i = team * rows_each * kTeamThreads + threadIdx.x % kTeamThreads;
  CounterCache cache(tables, job.counter.plus(i), job.keys);
#pragma unroll 1
  for (unsigned row = 0; row < rows_each; ++row, i += kTeamThreads) {
    const bool inside = i < job.whole_blocks();
    const Block message = inside ? job.load(i) : Block{};
    const Byte counting_byte = (job.counter.low + i) >> 8 & 0xff;
    if (counting_byte == 0) cache = CounterCache(tables, job.counter.plus(i), job.keys);
    const Block state = cache.after_round_two(tables, counting_byte);
    const Block keystream = rounds_from<false, 3, kRounds>(tables, state, job.keys);
    if (inside) job.store(i, message ^ keystream);
  }

  if (ladder::global_thread_index() == 0 && job.blocks() > job.whole_blocks()) {
    const auto cipher = table_cipher<Mode::Ctr, kRounds>(tables, job.keys);
    job.finish_partial_block(cipher(job.counter.plus(job.whole_blocks()).block()));
  }
}

inline void launch_cached_ctr(const Job& job, cudaStream_t stream) {
  if (job.bytes == 0) return;
  const ladder::Grid grid = persistent_grid(job);
  const unsigned rows_each = ladder::divide_up(job.blocks(), grid.blocks.x * grid.threads.x);
  with_rounds(job.keys.rounds, [&](auto rounds) {
    ladder::launch(cached_ctr<decltype(rounds)::value>, grid, stream, job, rows_each);
  });
}

}  // namespace aes
