#include "aes/persistent.hpp"

#include "aes/in_registers.cuh"
#include "aes/permuted_tables.cuh"

namespace aes {

template <Mode kMode, int kRounds>
__global__ void __launch_bounds__(PermutedTables::kThreads) persistent(const Job job) {
  const PermutedTables tables;
  tables.fill<kMode == Mode::Decrypt>();
  const auto cipher = table_cipher<kMode, kRounds>(tables, job.keys);
  const std::size_t stride = ladder::grid_thread_count();
#pragma unroll 1
  for (std::size_t i = ladder::global_thread_index(); i < job.blocks(); i += stride) {
    transform_in_registers<kMode>(job, i, cipher);
  }
}

void launch_persistent(Mode mode, const Job& job, cudaStream_t stream) {
  with_mode_and_rounds(mode, job.keys.rounds, [&](auto constant, auto rounds) {
    ladder::launch(persistent<constant.value, rounds.value>, persistent_grid(job), stream, job);
  });
}

}  // namespace aes
