// Multi-copy tables: a copy of every entry in each of the 32 banks.
//
// A lane reads only its own bank, so bank conflicts should vanish. The price is 128 KiB of tables,
// which every thread block fills again, and several instructions for each address. Expect the
// issue slots to fill before the shared-memory pipe does.
#include "aes/in_registers.cuh"
#include "aes/t_table_rounds.cuh"
#include "aes/table_variant.hpp"
#include "device/launch.cuh"

using namespace aes;

constexpr unsigned kThreads = 1024;

struct Tables {
  Word entries[4][256][32];

  template <int kRow>
  LADDER_INLINE Word lookup(Word column) const {
    return entries[kRow][byte_of(column, kRow)][threadIdx.x % 32];
  }
};

template <Mode kMode, int kRounds>
__global__ void __launch_bounds__(kThreads) transform(const Job job) {
  Tables& tables = *ladder::dynamic_shared<Tables>();
  for (unsigned pass = 0; pass < 256 * 32 / kThreads; ++pass) {
    const unsigned x = (pass * kThreads + threadIdx.x) / 32;
    for (int row = 0; row < 4; ++row) {
      tables.entries[row][x][threadIdx.x % 32] = table_entry<kMode == Mode::Decrypt>(row, x);
    }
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
