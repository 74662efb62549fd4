// The CUDA runtime's allocations and copies, all in host memory.
#pragma once

#include <cstdlib>
#include <cstring>

#include "streams.hpp"

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};
constexpr unsigned cudaHostAllocDefault = 0, cudaHostAllocPortable = 1, cudaHostAllocMapped = 2,
                   cudaHostAllocWriteCombined = 4;
constexpr unsigned cudaHostRegisterDefault = 0, cudaHostRegisterPortable = 1,
                   cudaHostRegisterMapped = 2;
constexpr unsigned cudaMemAttachGlobal = 1, cudaMemAttachHost = 2;
constexpr int cudaCpuDeviceId = -1;

enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};

template <class T>
cudaError_t cudaMalloc(T** pointer, std::size_t bytes) {
  void* memory = nullptr;
  if (posix_memalign(&memory, 256, bytes) != 0) return cudaErrorMemoryAllocation;
  *pointer = static_cast<T*>(memory);
  return cudaSuccess;
}

template <class T>
cudaError_t cudaHostAlloc(T** pointer, std::size_t bytes, unsigned) {
  return cudaMalloc(pointer, bytes);
}

// As on a GPU, freeing waits for the device.
inline cudaError_t cudaFree(void* pointer) {
  if (pointer == nullptr) return cudaSuccess;
  std::free(pointer);
  return cudaDeviceSynchronize();
}

inline cudaError_t cudaFreeHost(void* pointer) { return cudaFree(pointer); }

inline cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  *free = *total = std::size_t{8} << 30;
  return cudaSuccess;
}

inline cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                                     std::size_t from_pitch, std::size_t row_bytes,
                                     std::size_t rows, cudaMemcpyKind,
                                     cudaStream_t stream = nullptr) {
  if (row_bytes == 0 || rows == 0) return cudaSuccess;
  for (std::size_t row = 0; row < rows; ++row) {
    std::memmove(static_cast<char*>(to) + row * to_pitch,
                 static_cast<const char*>(from) + row * from_pitch, row_bytes);
  }
  return ladder::emulation::stream_order()->enqueue(stream);
}

// On the legacy default stream. The host waits, unless the copy stays on the device.
inline cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from,
                                std::size_t from_pitch, std::size_t row_bytes, std::size_t rows,
                                cudaMemcpyKind kind) {
  cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, row_bytes, rows, kind);
  return kind == cudaMemcpyDeviceToDevice ? cudaSuccess : cudaStreamSynchronize(nullptr);
}

inline cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream = nullptr) {
  return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

inline cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

inline cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes,
                                   cudaStream_t stream = nullptr) {
  if (bytes == 0) return cudaSuccess;
  std::memset(to, byte, bytes);
  return ladder::emulation::stream_order()->enqueue(stream);
}

inline cudaError_t cudaMemset(void* to, int byte, std::size_t bytes) {
  return cudaMemsetAsync(to, byte, bytes);
}

template <class T>
cudaError_t cudaMallocPitch(T** pointer, std::size_t* pitch, std::size_t row_bytes,
                            std::size_t rows) {
  *pitch = (row_bytes + 511) / 512 * 512;
  return cudaMalloc(pointer, *pitch * rows);
}

template <class T>
cudaError_t cudaMallocHost(T** pointer, std::size_t bytes, unsigned = 0) {
  return cudaMalloc(pointer, bytes);
}

template <class T>
cudaError_t cudaMallocManaged(T** pointer, std::size_t bytes, unsigned = 1) {
  return cudaMalloc(pointer, bytes);
}

template <class T>
cudaError_t cudaMallocAsync(T** pointer, std::size_t bytes, cudaStream_t) {
  return cudaMalloc(pointer, bytes);
}

inline cudaError_t cudaFreeAsync(void* pointer, cudaStream_t) {
  std::free(pointer);
  return cudaSuccess;
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned) {
  *on_device = static_cast<T*>(on_host);
  return cudaSuccess;
}

// All memory is in one place. The arguments differ between versions of CUDA.
template <class... Arguments>
cudaError_t cudaMemPrefetchAsync(const void*, std::size_t, Arguments...) {
  return cudaSuccess;
}

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy,
};
template <class Location>
cudaError_t cudaMemAdvise(const void*, std::size_t, cudaMemoryAdvise, Location) {
  return cudaSuccess;
}

template <class Symbol>
cudaError_t cudaMemcpyToSymbolAsync(Symbol& to, const void* from, std::size_t bytes,
                                    std::size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  if (offset + bytes > sizeof to) return ladder::emulation::fail(cudaErrorInvalidValue);
  return cudaMemcpyAsync((char*)&to + offset, from, bytes, kind, stream);
}

template <class Symbol>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const Symbol& from, std::size_t bytes,
                                      std::size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  if (offset + bytes > sizeof from) return ladder::emulation::fail(cudaErrorInvalidValue);
  return cudaMemcpyAsync(to, (const char*)&from + offset, bytes, kind, stream);
}

template <class Symbol>
cudaError_t cudaMemcpyToSymbol(Symbol& to, const void* from, std::size_t bytes,
                               std::size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  if (offset + bytes > sizeof to) return ladder::emulation::fail(cudaErrorInvalidValue);
  return cudaMemcpy((char*)&to + offset, from, bytes, kind);
}

template <class Symbol>
cudaError_t cudaMemcpyFromSymbol(void* to, const Symbol& from, std::size_t bytes,
                                 std::size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  if (offset + bytes > sizeof from) return ladder::emulation::fail(cudaErrorInvalidValue);
  return cudaMemcpy(to, (const char*)&from + offset, bytes, kind);
}

template <class Symbol>
cudaError_t cudaGetSymbolAddress(void** address, Symbol& symbol) {
  *address = &symbol;
  return cudaSuccess;
}

inline cudaError_t cudaHostRegister(void*, std::size_t, unsigned) { return cudaSuccess; }
inline cudaError_t cudaHostUnregister(void*) { return cudaSuccess; }
