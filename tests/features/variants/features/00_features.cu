// Each feature is what a thread computes, beside what CUDA's documentation says it gets.
#include <map>

#include "harness/launch.cuh"
#include "harness/variant.hpp"

constexpr unsigned kBlocks = 3, kThreads = 64, kAll = ~0u;

#define THREAD [](unsigned t)->unsigned

template <bool kWaits>
unsigned reversed(unsigned t) {
  __shared__ unsigned cells[kThreads];
  cells[t] = t + 1;
  if (kWaits) __syncthreads();
  return cells[kThreads - 1 - t];
}

unsigned early_exit(unsigned t) {
  __shared__ unsigned cells[kThreads];
  if (t >= 40) return 0;
  cells[t] = t;
  __syncthreads();
  return cells[39 - t];
}

template <bool kEveryBlockFills>
unsigned table_lookup(unsigned t) {
  __shared__ unsigned table[kThreads];
  if (kEveryBlockFills || blockIdx.x == 0) table[t] = t + 1;
  __syncthreads();
  return table[t];
}

template <bool kEveryBlockFills, unsigned kShift = 0>
unsigned dynamic_lookup(unsigned t) {
  unsigned* table = ladder::dynamic_shared<unsigned>() + kShift;
  if (kEveryBlockFills || blockIdx.x == 0) table[t] = t + 1;
  __syncthreads();
  return table[t];
}

unsigned static_overflow(unsigned t) {
  __shared__ unsigned table[kThreads];
  volatile unsigned* cells = table;
  return cells[t + 1] = t + 1;
}

unsigned misaligned(unsigned t) {
  const unsigned* words = ladder::dynamic_shared<unsigned>();
  return reinterpret_cast<const uint4*>(words + 1 + t % 2)->x;
}

unsigned counted(unsigned t) {
  __shared__ unsigned sum;
  if (t == 0) sum = 0;
  __syncthreads();
  atomicAdd(&sum, t);
  __syncthreads();
  return sum;
}

unsigned deadlock(unsigned t) {
  t % 2 ? __syncthreads() : __syncwarp();
  return t + 1;
}

using Function = unsigned (*)(unsigned);
struct Feature {
  Function computed, expected;
};

// clang-format off
const std::map<std::string, Feature> kFeatures = {
    {"barrier", {reversed<true>, THREAD { return kThreads - t; }}},
    {"no-barrier", {reversed<false>, THREAD { return kThreads - t; }}},
    {"early-exit", {early_exit, THREAD { return t < 40 ? 39 - t : 0; }}},
    {"shared", {table_lookup<true>, THREAD { return t + 1; }}},
    {"inherited", {table_lookup<false>, THREAD { return t + 1; }}},
    {"dynamic", {dynamic_lookup<true>, THREAD { return t + 1; }}},
    {"dynamic-inherited", {dynamic_lookup<false>, THREAD { return t + 1; }}},
    {"dynamic-overflow", {dynamic_lookup<true, 1>, THREAD { return t + 1; }}},
    {"static-overflow", {static_overflow, THREAD { return t + 1; }}},
    {"misaligned", {misaligned, THREAD { return t; }}},
    {"atomic", {counted, [](unsigned) { return kThreads * (kThreads - 1) / 2; }}},
    {"deadlock", {deadlock, THREAD { return t + 1; }}},
    {"shuffle", {THREAD { return __shfl_sync(kAll, t, 5); }, THREAD { return t / 32 * 32 + 5; }}},
    {"shuffle-width", {THREAD { return __shfl_sync(kAll, t, 9, 8); },
                       THREAD { return t / 8 * 8 + 1; }}},
    {"shuffle-xor", {THREAD { return __shfl_xor_sync(kAll, t, 17); }, THREAD { return t ^ 17; }}},
    {"shuffle-up", {THREAD { return __shfl_up_sync(kAll, t, 3, 16); },
                    THREAD { return t % 16 < 3 ? t : t - 3; }}},
    {"shuffle-down", {THREAD { return __shfl_down_sync(kAll, t, 3); },
                      THREAD { return t % 32 < 29 ? t + 3 : t; }}},
    {"shuffle-halves", {THREAD { return __shfl_xor_sync(t & 16 ? 0xffff0000 : 0xffff, t, 1); },
                        THREAD { return t ^ 1; }}},
    {"ballot", {THREAD { return __ballot_sync(kAll, t % 4 == 0 || t > 60); },
                THREAD { return t < 32 ? 0x11111111 : 0xf1111111; }}},
    {"any", {THREAD { return __any_sync(kAll, t == 40); }, THREAD { return t >= 32; }}},
    {"all", {THREAD { return __all_sync(kAll, t != 40); }, THREAD { return t < 32; }}},
    {"byte-perm", {THREAD { return __byte_perm(0x33221100, 0x77665544, 0x4170 + t % 8); },
                   THREAD { return 0x44117700 + t % 8 * 0x11; }}},
};
// clang-format on

__global__ void apply(Function function, unsigned* values) {
  values[ladder::global_thread_index()] = function(threadIdx.x);
}

struct Features : ladder::Variant<ladder::Problem> {
  void reference() override {
    for (unsigned i = 0; i < values.size(); ++i) values.host()[i] = feature.expected(i % kThreads);
  }
  ladder::Work work() const override { return {1, "B"}; }
  void run(cudaStream_t stream) override {
    const ladder::Grid grid{kBlocks, kThreads, kThreads * sizeof(unsigned)};
    ladder::launch(apply, grid, stream, feature.computed, values.data());
  }

  const Feature feature = kFeatures.at(parameters.text("feature"));
  const ladder::Output<unsigned> values = output<unsigned>("values", kBlocks* kThreads);
};

LADDER_VARIANT(Features)
