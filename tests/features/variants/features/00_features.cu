// Each feature is what a thread computes, beside what CUDA's documentation says it gets.
#include <cuda.h>

#include <map>

#include "device/named_barrier.cuh"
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

// One thread writes what all read, with no barrier in between.
template <unsigned kWriter>
unsigned unannounced(unsigned t) {
  __shared__ unsigned cell;
  if (t == kWriter) cell = 7;
  return cell;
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

unsigned local_overflow(unsigned t) {
  unsigned own[4] = {};
  unsigned* volatile cells = own;
  __syncthreads();
  return cells[4] = t + 1;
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

// Each thread applies the atomic once to a cell that starts at `first`.
template <class Update>
unsigned after_all(unsigned t, unsigned first, Update update) {
  __shared__ unsigned cell;
  if (t == 0) cell = first;
  __syncthreads();
  update(&cell, t);
  __syncthreads();
  return cell;
}
#define ATOMIC(first, call)                                                             \
  THREAD {                                                                              \
    return after_all(t, first, [](unsigned* p, [[maybe_unused]] unsigned t) { call; }); \
  }

// A bit for each fact that is false.
unsigned false_facts(std::initializer_list<bool> facts) {
  unsigned bits = 0, bit = 1;
  for (const bool fact : facts) bits |= fact ? 0 : bit, bit *= 2;
  return bits;
}

unsigned integers(unsigned) {
  return false_facts({__clz(0) == 32, __clz(1 << 20) == 11, __clzll(1) == 63, __ffs(0) == 0,
                      __ffs(40) == 4, __brev(0x12345678) == 0x1e6a2c48, __brevll(6) == 3ull << 61,
                      __umulhi(~0u, 16) == 15, __mulhi(-2, 3) == -1, __umul64hi(~0ull, 256) == 255,
                      __mul24(0x1ffffff, 5) == -5, __funnelshift_r(0x10, 0xab, 36) == 0xb0000001,
                      __funnelshift_rc(1, 2, 40) == 2, __funnelshift_lc(1, 2, 40) == 1,
                      __sad(-3, 4, 1) == 8, __dp4a(-1, 0x01020304, 1) == -9,
                      __rhadd(INT_MAX, 2) == (1 << 30) + 1, min(3u, 5ul) == 3, max(-1, 2u) == ~0u});
}

unsigned floats(unsigned) {
  return false_facts({rsqrtf(16) == 0.25f,
                      rsqrt(4.0) == 0.5,
                      __expf(0) == 1,
                      __powf(2, 3) == 8,
                      __log2f(8) == 3,
                      __fdividef(1, 4) == 0.25f,
                      __saturatef(NAN) == 0,
                      __saturatef(3) == 1,
                      __fmaf_rn(1 + 0x1p-23f, 1 - 0x1p-23f, -1) == -0x1p-46f,
                      __float2int_rn(2.5f) == 2,
                      __float2int_rd(-0.5f) == -1,
                      __float2int_rz(1e20f) == INT_MAX,
                      __float2uint_rn(-3) == 0,
                      __float_as_uint(1) == 0x3f800000,
                      __hiloint2double(__double2hiint(-0.1), __double2loint(-0.1)) == -0.1,
                      max(NAN, 1.f) == 1,
                      min(1.f, NAN) == 1,
                      abs(-0.5f) == 0.5f,
                      cospif(1) == -1,
                      alignof(double4) == 16,
                      alignof(uchar4) == 4,
                      sizeof(float3) == 12});
}

unsigned deadlock(unsigned t) {
  t % 2 ? __syncthreads() : __syncwarp();
  return t + 1;
}

// The second warp's first lanes announce two values before the first warp has waited for either.
template <unsigned kWarps>
unsigned handed_over(unsigned t) {
  __shared__ unsigned cells[2];
  if (t >= 40) return 0;
  unsigned sum = 0;
  for (unsigned i = 0; i < 2; ++i) {
    const ladder::NamedBarrier ready{1 + i, kWarps};
    if (t == 39) cells[i] = 3 + i;
    t < 32 ? ready.arrive_and_wait() : ready.arrive();
    if (t < 32) sum += cells[i];
  }
  return sum;
}

using Function = unsigned (*)(unsigned);
struct Feature {
  Function computed, expected;
};

// clang-format off
const std::map<std::string, Feature> kFeatures = {
    {"barrier", {reversed<true>, THREAD { return kThreads - t; }}},
    {"no-barrier", {reversed<false>, THREAD { return kThreads - t; }}},
    {"first-warp-writes", {unannounced<0>, [](unsigned) { return 7u; }}},
    {"last-warp-writes", {unannounced<32>, [](unsigned) { return 7u; }}},
    {"early-exit", {early_exit, THREAD { return t < 40 ? 39 - t : 0; }}},
    {"shared", {table_lookup<true>, THREAD { return t + 1; }}},
    {"inherited", {table_lookup<false>, THREAD { return t + 1; }}},
    {"dynamic", {dynamic_lookup<true>, THREAD { return t + 1; }}},
    {"dynamic-inherited", {dynamic_lookup<false>, THREAD { return t + 1; }}},
    {"dynamic-overflow", {dynamic_lookup<true, 1>, THREAD { return t + 1; }}},
    {"static-overflow", {static_overflow, THREAD { return t + 1; }}},
    {"local-overflow", {local_overflow, THREAD { return t + 1; }}},
    {"misaligned", {misaligned, THREAD { return t; }}},
    {"atomic", {counted, [](unsigned) { return kThreads * (kThreads - 1) / 2; }}},
    {"atomic-max", {ATOMIC(5, atomicMax(p, t ^ 9)), [](unsigned) { return 63u; }}},
    {"atomic-inc", {ATOMIC(0, atomicInc(p, 9)), [](unsigned) { return 4u; }}},
    {"atomic-dec", {ATOMIC(0, atomicDec(p, 9)), [](unsigned) { return 6u; }}},
    {"atomic-cas", {ATOMIC(7, atomicCAS(p, 7, 100)), [](unsigned) { return 100u; }}},
    {"integers", {integers, [](unsigned) { return 0u; }}},
    {"floats", {floats, [](unsigned) { return 0u; }}},
    {"count", {THREAD { return __syncthreads_count(t < 9) + __syncthreads_or(t == 3); },
               [](unsigned) { return 10u; }}},
    {"active", {THREAD { return t % 2 ? __activemask() : __syncthreads_or(0); },
                THREAD { return t % 2 ? 0xaaaaaaaa : 0; }}},
    {"match", {THREAD { return __match_any_sync(kAll, t % 4); },
               THREAD { return 0x11111111u << t % 4; }}},
    {"reduce", {THREAD { return __reduce_add_sync(kAll, t); },
                THREAD { return t < 32 ? 496 : 1520; }}},
    {"deadlock", {deadlock, THREAD { return t + 1; }}},
    {"named-barrier", {handed_over<2>, THREAD { return t < 32 ? 7 : 0; }}},
    {"named-deadlock", {handed_over<3>, THREAD { return t < 32 ? 7 : 0; }}},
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
