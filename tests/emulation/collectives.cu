// Prints what each of 128 threads gets from a collective. It is plain CUDA, so nvcc builds it too.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cuda/functional>

namespace cg = cooperative_groups;
namespace wmma = nvcuda::wmma;

constexpr int kThreads = 128;
__managed__ __align__(16) int results[kThreads];
__managed__ __align__(16) int values[kThreads];

#define CASE(name, ...)                                          \
  __global__ void name() {                                       \
    [[maybe_unused]] const auto block = cg::this_thread_block(); \
    const int t = threadIdx.y * blockDim.x + threadIdx.x;        \
    [[maybe_unused]] const int v = values[t];                    \
    results[t] = [&]()->int __VA_ARGS__();                       \
  }

struct Wide {
  double a, b;
};
struct Last {  // not commutative
  __device__ int operator()(int, int b) const { return b; }
};
struct Running {
  int total;
  __device__ int operator()(int more) { return (total += more) - more; }
};
using Reduce = cub::BlockReduce<int, 32, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 4>;
using Scan = cub::BlockScan<int, 32, cub::BLOCK_SCAN_RAKING, 4>;

CASE(ranks, {
  const auto tile = cg::tiled_partition<8>(block);
  return 1000 * tile.meta_group_size() + 10 * tile.meta_group_rank() + tile.thread_rank();
})
CASE(grid_rank, { return cg::this_grid().thread_rank(); })
CASE(nested_tile, { return cg::tiled_partition<4>(cg::tiled_partition<16>(block)).shfl(v, 1); })
CASE(wide_shuffle, { return cg::tiled_partition<16>(block).shfl_down(Wide{0, 1.0 * v}, 3).b; })
CASE(ballot, { return cg::tiled_partition<8>(block).ballot(v % 2); })
CASE(tile_max, { return cg::reduce(cg::tiled_partition<32>(block), v, cg::greater<int>()); })
CASE(two_warps, { return cg::reduce(cg::tiled_partition<64>(block), v, cg::plus<int>()); })
CASE(tile_scan, { return cg::exclusive_scan(cg::tiled_partition<16>(block), v); })
CASE(coalesced, { return t % 3 ? -1 : cg::inclusive_scan(cg::coalesced_threads(), v); })
CASE(labeled, { return cg::labeled_partition(cg::tiled_partition<32>(block), v % 3).size(); })
CASE(group_copy, {
  __shared__ int copied[kThreads];
  cg::memcpy_async(block, copied, values, sizeof copied);
  cg::wait(block);
  return copied[kThreads - 1 - t];
})
CASE(pipeline, {
  __shared__ int copied[kThreads];
  __pipeline_memcpy_async(copied + t, values + t, sizeof(int));
  __pipeline_commit();
  __pipeline_commit();
  __pipeline_wait_prior(1);
  __syncthreads();
  return copied[kThreads - 1 - t];
})
CASE(warp_sum, {
  __shared__ cub::WarpReduce<int, 16>::TempStorage storage[8];
  const int sum = cub::WarpReduce<int, 16>(storage[t / 16]).Sum(v);
  return t % 16 ? -1 : sum;
})
CASE(block_max, {
  __shared__ Reduce::TempStorage storage;
  const int highest = Reduce(storage).Reduce(v, cuda::maximum<>(), 5);
  return t ? -1 : highest;
})
CASE(block_items, {
  int items[] = {v, 1};
  const int sum = Reduce().Sum(items);
  return t ? -1 : sum;
})
CASE(block_scan, {
  int items[] = {v, 1}, total;
  Scan().ExclusiveSum(items, items, total);
  return items[1] - total;
})
CASE(scan_in_order, {
  int before;
  Scan().ExclusiveScan(v, before, -7, Last());
  return before;
})
CASE(running_scan, {
  Running running{1000};
  int through;
  Scan().InclusiveSum(v, through, running);
  return through;
})

__device__ void sum_in_lockstep(volatile int* sums, int t) {
  sums[t] += sums[t + 32];
  for (int step = 16; step > 0; step /= 2) sums[t] = sums[t] + sums[t + step];
}
CASE(lockstep_sum, {
  __shared__ int sums[kThreads];
  sums[t] = v;
  __syncthreads();
  if (t < 32) sum_in_lockstep(sums, t);
  return t ? -1 : sums[0];
})
CASE(lockstep_scan, {
  volatile __shared__ int sums[4][48];
  sums[t / 32][t % 32] = 0;
  sums[t / 32][t % 32 + 16] = v;
  for (int step = 1; step < 32; step *= 2)
    sums[t / 32][t % 32 + 16] += sums[t / 32][t % 32 + 16 - step];
  return sums[t / 32][t % 32 + 16];
})

// D = A B + 1, for A[i][j] = values[(5i + j) % 128] and B[i][j] = values[(i + 3j) % 128]. Thread t
// gets the sum of elements t and t + 128 of D, by columns.
template <int kM, int kN, int kK, class T, class Stored, class Sum>
__device__ int product(int t) {
  __shared__ __align__(32) Stored a[kM][32], b[kN][32];
  __shared__ __align__(32) Sum d[kN * kM];
  for (int i = t; i < kM * 32; i += kThreads) {
    a[i / 32][i % 32] = static_cast<float>(values[(i / 32 * 5 + i % 32) % kThreads]);
  }
  for (int i = t; i < kN * 32; i += kThreads) {
    b[i / 32][i % 32] = static_cast<float>(values[(i / 32 * 3 + i % 32) % kThreads]);
  }
  __syncthreads();
  if (t / 32 == 2) {
    wmma::fragment<wmma::matrix_a, kM, kN, kK, T, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, kM, kN, kK, T, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, kM, kN, kK, Sum> sums;
    wmma::fill_fragment(sums, 0);
    wmma::load_matrix_sync(left, a[0], 32);
    wmma::load_matrix_sync(right, b[0], 32);
    wmma::mma_sync(sums, left, right, sums);
    for (int i = 0; i < sums.num_elements; ++i) sums.x[i] += 1;
    wmma::store_matrix_sync(d, sums, kM, wmma::mem_col_major);
  }
  __syncthreads();
  return d[t] + d[t + kThreads];
}
CASE(fp16_16_16_16, { return product<16, 16, 16, half, half, float>(t); })
CASE(bf16_32_8_16, { return product<32, 8, 16, __nv_bfloat16, __nv_bfloat16, float>(t); })
CASE(int8_8_32_16, { return product<8, 32, 16, signed char, signed char, int>(t); })
CASE(tf32_16_16_8, { return product<16, 16, 8, wmma::precision::tf32, float, float>(t); })

void show(const char* name, void (*kernel)()) {
  kernel<<<1, dim3(32, 4)>>>();
  cudaDeviceSynchronize();
  printf("%s", name);
  for (const int result : results) printf(" %d", result);
  puts("");
}
#define SHOW(name) show(#name, name)

int main() {
  for (int t = 0; t < kThreads; ++t) values[t] = t * t * 7 % 101;
  SHOW(ranks), SHOW(grid_rank), SHOW(nested_tile), SHOW(wide_shuffle), SHOW(ballot);
  SHOW(tile_max), SHOW(two_warps), SHOW(tile_scan), SHOW(coalesced), SHOW(labeled);
  SHOW(group_copy), SHOW(pipeline), SHOW(warp_sum), SHOW(block_max), SHOW(block_items);
  SHOW(block_scan), SHOW(scan_in_order), SHOW(running_scan);
  SHOW(lockstep_sum), SHOW(lockstep_scan);
  SHOW(fp16_16_16_16), SHOW(bf16_32_8_16), SHOW(int8_8_32_16), SHOW(tf32_16_16_8);
  return cudaGetLastError();
}
