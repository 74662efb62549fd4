// T-tables: one 32-bit lookup does a byte's SubBytes and MixColumns.
//
// A round falls from 48 lookups to 16. But a warp's 32 random indices now spread over 256 words in
// 32 banks, and the fullest bank sets the pace: expect about three wavefronts for each lookup.
#include "aes/in_registers.cuh"
#include "aes/t_table_rounds.cuh"
#include "aes/table_variant.hpp"
#include "device/launch.cuh"

using namespace aes;

constexpr unsigned kThreads = 256;  // a thread for each entry

struct Tables {
  Word entries[4][256];

  template <int kRow>
  LADDER_INLINE Word lookup(Word column) const {
    return entries[kRow][byte_of(column, kRow)];
  }
};

template <Mode kMode, int kRounds>
__global__ void transform(const Job job) {
  Tables& tables = *ladder::dynamic_shared<Tables>();
  for (int row = 0; row < 4; ++row) {
    tables.entries[row][threadIdx.x] = table_entry<kMode == Mode::Decrypt>(row, threadIdx.x);
  }
  __syncthreads();
  if (const std::size_t i = ladder::global_thread_index(); i < job.blocks()) {
    transform_in_registers<kMode>(job, i, table_cipher<kMode, kRounds>(tables, job.keys));
  }
}

struct Step : TableVariant<sizeof(Tables)> {
  void run(cudaStream_t stream) override {
    const ladder::Grid grid = ladder::cover(job().blocks(), kThreads, sizeof(Tables));
    with_mode_and_rounds([&](auto mode, auto rounds) {
      ladder::launch(transform<mode.value, rounds.value>, grid, stream, job());
    });
  }
};

LADDER_VARIANT(Step)
