// The scheduler without the harness, so that it is quick to build in several ways.
#include <cuda_runtime.h>

#include <initializer_list>

constexpr unsigned kBlocks = 3, kThreads = 1024;

void reverse(unsigned* right, bool deadlocks) {
  __shared__ unsigned cells[kThreads];
  const unsigned t = threadIdx.x;
  cells[t] = t + blockIdx.x;
  deadlocks&& t % 2 ? __syncwarp() : __syncthreads();
  atomicAdd(right, cells[kThreads - 1 - t] == kThreads - 1 - t + blockIdx.x);
}

int main() {
  for (const bool deadlocks : {false, true, false}) {
    unsigned right = 0;
    ladder::emulation::configured(reverse, kBlocks, kThreads)(&right, deadlocks);
    printf("%u %s\n", right, cudaGetErrorString(cudaGetLastError()));
  }
}
