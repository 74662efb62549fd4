// T-tables with a copy in each bank, and a thread for each block of the message.
#pragma once

#include "aes/in_registers.cuh"
#include "aes/t_table_rounds.cuh"
#include "device/launch.cuh"

namespace aes {

constexpr unsigned kMultiCopyThreads = 1024;

struct MultiCopyTables {
  Word entries[4][256][32];

  template <int kRow>
  LADDER_INLINE Word lookup(Word column) const {
    return entries[kRow][byte_of(column, kRow)][threadIdx.x % 32];
  }
};

template <Mode kMode, int kRounds>
__global__ void __launch_bounds__(kMultiCopyThreads) multi_copy(const Job job) {
  auto& tables = *ladder::dynamic_shared<MultiCopyTables>();
  for (unsigned pass = 0; pass < 256 * 32 / kMultiCopyThreads; ++pass) {
    const unsigned x = (pass * kMultiCopyThreads + threadIdx.x) / 32;
    for (int row = 0; row < 4; ++row) {
      tables.entries[row][x][threadIdx.x % 32] = table_entry<kMode == Mode::Decrypt>(row, x);
    }
  }
  __syncthreads();
  if (const std::size_t i = ladder::global_thread_index(); i < job.blocks()) {
    transform_in_registers<kMode>(job, i, table_cipher<kMode, kRounds>(tables, job.keys));
  }
}

inline void launch_multi_copy(Mode mode, const Job& job, cudaStream_t stream) {
  const ladder::Grid grid = ladder::cover(job.blocks(), kMultiCopyThreads, sizeof(MultiCopyTables));
  with_mode_and_rounds(mode, job.keys.rounds, [&](auto constant, auto rounds) {
    ladder::launch(multi_copy<constant.value, rounds.value>, grid, stream, job);
  });
}

}  // namespace aes
