// Persistent blocks with cheap addressing: fill the tables once, and index them in one instruction.
//
// One thread block stays on each SM and strides over the message. With a single PRMT for each
// address the ALU pipe has time to spare, so expect the shared-memory pipe to be nearly full.
#include "aes/in_registers.cuh"
#include "aes/permuted_tables.cuh"
#include "aes/table_variant.hpp"

using namespace aes;

template <Mode kMode, int kRounds>
__global__ void __launch_bounds__(PermutedTables::kThreads) transform(const Job job) {
  const PermutedTables tables;
  tables.fill<kMode == Mode::Decrypt>();
  const auto cipher = table_cipher<kMode, kRounds>(tables, job.keys);
  const std::size_t stride = ladder::grid_thread_count();
#pragma unroll 1
  for (std::size_t i = ladder::global_thread_index(); i < job.blocks(); i += stride) {
    transform_in_registers<kMode>(job, i, cipher);
  }
}

struct Step : TableVariant<PermutedTables::kBytes> {
  void run(cudaStream_t stream) override {
    with_mode_and_rounds([&](auto mode, auto rounds) {
      ladder::launch(transform<mode.value, rounds.value>, persistent_grid(job()), stream, job());
    });
  }
};

LADDER_VARIANT(Step)
