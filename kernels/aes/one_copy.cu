#include "aes/one_copy.hpp"

#include "aes/in_registers.cuh"
#include "aes/t_table_rounds.cuh"
#include "device/launch.cuh"

namespace aes {

struct OneCopyTables {
  Word entries[4][256];

  template <int kRow>
  LADDER_INLINE Word lookup(Word column) const {
    return entries[kRow][byte_of(column, kRow)];
  }
};

template <Mode kMode, int kRounds>
__global__ void one_copy(const Job job) {
  auto& tables = *ladder::dynamic_shared<OneCopyTables>();
  for (int row = 0; row < 4; ++row) {
    tables.entries[row][threadIdx.x] = table_entry<kMode == Mode::Decrypt>(row, threadIdx.x);
  }
  __syncthreads();
  if (const std::size_t i = ladder::global_thread_index(); i < job.blocks()) {
    transform_in_registers<kMode>(job, i, table_cipher<kMode, kRounds>(tables, job.keys));
  }
}

void launch_one_copy(Mode mode, const Job& job, cudaStream_t stream) {
  const ladder::Grid grid = ladder::cover(job.blocks(), kOneCopyThreads, sizeof(OneCopyTables));
  with_mode_and_rounds(mode, job.keys.rounds, [&](auto constant, auto rounds) {
    ladder::launch(one_copy<constant.value, rounds.value>, grid, stream, job);
  });
}

}  // namespace aes
