// HC-128, Rabbit and SOSEMANUK, by the fastest measured steps of their own studies.
//
// Each word of these ciphers waits for earlier ones, so only streams run side by side. One stream
// is one thread's work, or for HC-128 one block's: expect all of the GPU but one SM to idle.
#include "hc/banks/kernel.cuh"
#include "hc/both_tables.cuh"
#include "hc/three_lanes.cuh"
#include "hc/writer_warps.cuh"
#include "portfolio/problem.hpp"
#include "rabbit/generator.cuh"
#include "sosemanuk/generator.cuh"
#include "streams/tiled.cuh"

using streams::Cipher;

using HcSchedule = hc::BothTables<hc::ThreeLanes, 256>;
constexpr unsigned kHcThreads = HcSchedule::kThreads<hc::Hc128>;

__global__ void __launch_bounds__(kHcThreads) one_hc128_stream(const hc::Job job) {
  HcSchedule::run<hc::Hc128>(job, hc::block_tables<hc::Hc128, true>(nullptr, HcSchedule::kTables));
}

// A bank for each stream pays if an SM holds two such blocks, and has some streams to fill them.
bool suits_banks(std::size_t streams) {
  return ladder::max_shared_bytes_per_block() >= 2 * hc::banks::Layout<hc::Hc128>::kBytes &&
         streams >= 8 * ladder::multiprocessor_count();
}

struct Step : ladder::Variant<portfolio::Problem> {
  std::string skip() const override { return has_counter ? "this cipher has a counter" : ""; }

  void run(cudaStream_t stream) override {
    if (cipher == Cipher::Rabbit) {
      streams::launch_tiled<rabbit::Generator, LADDER_ROW_BYTES, 16>(job(), stream);
    } else if (cipher == Cipher::Sosemanuk) {
      using Generator = sosemanuk::Generator<streams::BankTables>;
      streams::launch_tiled<Generator, LADDER_ROW_BYTES, 16>(job(), stream);
    } else if (streams == 1) {
      const std::size_t shared = hc::block_words<hc::Hc128>(HcSchedule::kTables) * sizeof(hc::Word);
      ladder::launch(one_hc128_stream, {1, kHcThreads, shared}, stream, job());
    } else if (suits_banks(streams)) {
      hc::banks::launch<hc::Hc128>(job(), stream);
    } else {
      hc::launch_writer_warps<hc::Hc128, 8>(job(), /*resident=*/4, stream);
    }
  }
};

LADDER_VARIANT(Step)
