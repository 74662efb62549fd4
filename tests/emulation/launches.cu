// Prints what becomes of each launch. It also has the whole standard library, and uses it.
#include <bits/stdc++.h>

using namespace std;

constexpr int kPlain = 48 << 10, kLarge = 64 << 10;
constexpr auto kOptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;

__global__ void plain(int* ran) { *ran = min(1, max(1, 0)); }
__global__ void other(int* ran) { *ran = 1; }
template <class T>
__global__ void generic(T* ran) {
  *ran = 1;
}
__global__ void __launch_bounds__(64, 2) bounded(int* ran, int (*)(int) = nullptr) { *ran = 1; }
template <int kThreads>
__launch_bounds__((kThreads + 1) / 2 * 2) __global__ void bounded_by(int* ran);
template <int kThreads>
__launch_bounds__((kThreads + 1) / 2 * 2) __global__ void bounded_by(int* ran) {
  *ran = 1;
}

template <int kKiB>
__global__ void with_static(int* ran) {
  __shared__ char a[kKiB - 2][1024], b[1024];
  for (int i = 0; i < 3; ++i) {
    static __shared__ __align__(16) int c[256];
    *ran = a[0][0] = b[0] = c[0] = 1;
  }
}

#define CASE(name, ...)                                                                            \
  {                                                                                                \
    int ran = 0;                                                                                   \
    __VA_ARGS__;                                                                                   \
    cout << name << " " << "ran=" << ran << ' ' << cudaGetErrorString(cudaGetLastError()) << endl; \
  }

int main() {
  CASE("48KiB", plain<<<1, 1, kPlain>>>(&ran));
  CASE("more", plain<<<1, 1, kPlain + 1>>>(&ran));
  CASE("deduced", generic<<<1, 1, kLarge>>>(&ran));
  CASE("opted-in", cudaFuncSetAttribute(plain, kOptIn, kLarge), plain<<<1, 1, kLarge>>>(&ran));
  CASE("past-opt-in", plain<<<1, 1, kLarge + 1>>>(&ran));
  CASE("another-opted-in", other<<<1, 1, kLarge>>>(&ran));
  CASE("another-instance", cudaFuncSetAttribute(generic<float>, kOptIn, kLarge),
       generic<int><<<1, 1, kLarge>>>(&ran));
  CASE("deduced-opted-in", cudaFuncSetAttribute(generic<int>, kOptIn, kLarge),
       generic<<<1, 1, kLarge>>>(&ran));
  CASE("opts-in-to-too-much", cudaFuncSetAttribute(plain, kOptIn, 228 << 10));
  CASE("within-bounds", bounded<<<2, dim3(8, 8)>>>(&ran));
  CASE("past-bounds", bounded<<<2, dim3(13, 5)>>>(&ran));
  CASE("past-template-bounds", bounded_by<32><<<1, 33>>>(&ran));
  CASE("unbounded-again", plain<<<1, 1024>>>(&ran));
  CASE("by-pointer", int* to = &ran; void* arguments[] = {&to};
       cudaLaunchKernel(other, 1, 1, arguments));
  CASE("static-and-dynamic", with_static<32><<<2, 2, 16 << 10>>>(&ran));
  CASE("more-together", with_static<32><<<2, 2, 17 << 10>>>(&ran));
  CASE("together-opted-in", cudaFuncSetAttribute(with_static<32>, kOptIn, 17 << 10),
       with_static<32><<<2, 2, 17 << 10>>>(&ran));
  CASE("more-static", with_static<49><<<1, 1>>>(&ran));
  CASE("large-block", plain<<<1, dim3(64, 32)>>>(&ran));
  CASE("empty-grid", plain<<<0, 1>>>(&ran));
}
