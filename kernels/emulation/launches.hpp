// Launching a kernel, and the attributes that a launch is checked against.
#pragma once

#include <type_traits>
#include <utility>

#include "fibres.hpp"
#include "runtime_api.hpp"

namespace ladder::emulation {

// The dynamic shared memory that a kernel has opted in to. A null kernel is one whose address the
// launch cannot tell, since its template arguments are deduced; it gets the most that any has.
void set_shared_limit(const void* kernel, std::size_t bytes);
std::size_t shared_limit(const void* kernel);
bool has_shared_limit(const void* kernel);

template <class Function>
void launch_grid(const void* kernel, Function thread, dim3 grid, dim3 block,
                 std::size_t shared_bytes, cudaStream_t stream) {
  if (shared_bytes > shared_limit(kernel)) {
    fail(cudaErrorInvalidValue,
         "a block asks for %zu bytes of dynamic shared memory, and its kernel may have %zu: opt "
         "in with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize",
         shared_bytes, shared_limit(kernel));
  } else if (stream_order()->enqueue(stream) == cudaSuccess) {
    run_grid(
        grid, block, shared_bytes, has_shared_limit(kernel),
        [](void* closure) { (*static_cast<Function*>(closure))(); }, &thread);
  }
}

template <class... Parameters, std::size_t... kIndices>
void call_unpacked(void (*kernel)(Parameters...), [[maybe_unused]] void** arguments,
                   std::index_sequence<kIndices...>) {
  kernel(*static_cast<Parameters*>(arguments[kIndices])...);
}

}  // namespace ladder::emulation

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  namespace emulation = ladder::emulation;
  auto thread = [=] {
    emulation::call_unpacked(kernel, arguments, std::index_sequence_for<Parameters...>());
  };
  emulation::launch_grid(reinterpret_cast<const void*>(kernel), thread, grid, block, shared_bytes,
                         stream);
  return cudaPeekAtLastError();
}

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize,
  cudaFuncAttributePreferredSharedMemoryCarveout
};
constexpr int cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1 = 0,
              cudaSharedmemCarveoutMaxShared = 100;

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
  namespace emulation = ladder::emulation;
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  if (value < 0 || value > emulation::shared_bytes_per_block()) {
    return emulation::fail(cudaErrorInvalidValue,
                           "a kernel opts in to %d bytes of shared memory, and a block can have %d",
                           value, emulation::shared_bytes_per_block());
  }
  emulation::set_shared_limit(reinterpret_cast<const void*>(kernel), value);
  return cudaSuccess;
}

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual,
};
template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel, cudaFuncCache) {
  return cudaSuccess;
}
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel, int, std::size_t) {
  *blocks = 1;
  return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel, std::size_t = 0,
                                               int most_threads = 0) {
  *blocks = ladder::emulation::kMultiprocessors;
  *threads = most_threads > 0 && most_threads < 128 ? most_threads : 128;
  return cudaSuccess;
}
