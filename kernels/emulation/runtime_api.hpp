// The emulated GPU as the CUDA runtime describes it, and settings that change nothing here.
#pragma once

#include <cstddef>
#include <cstdlib>

#include "streams.hpp"

namespace ladder::emulation {

// The emulated GPU has Hopper's shared memory, but few enough SMs for small cases to fill the
// grid. workflow/hardware/machine.py repeats the SM count.
constexpr int kMultiprocessors = 2;
constexpr int kSharedBytesWithoutOptIn = 48 << 10;

// LADDER_EMULATED_SHARED_KIB stands in for a GPU with less.
inline int shared_bytes_per_block() {
  const char* kib = std::getenv("LADDER_EMULATED_SHARED_KIB");
  return (kib ? std::atoi(kib) : 227) << 10;
}

}  // namespace ladder::emulation

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited
};

// There is no cache and no clock, so their sizes and rates are 0.
struct cudaDeviceProp {
  char name[256] = "emulation";
  int major = 9, minor = 0, warpSize = 32;
  int multiProcessorCount = ladder::emulation::kMultiprocessors;
  int maxThreadsPerBlock = 1024, maxThreadsPerMultiProcessor = 2048;
  int maxBlocksPerMultiProcessor = 32;
  int maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {0x7fffffff, 65535, 65535};
  int regsPerBlock = 65536, regsPerMultiprocessor = 65536;
  std::size_t sharedMemPerBlock = ladder::emulation::kSharedBytesWithoutOptIn;
  std::size_t sharedMemPerBlockOptin = ladder::emulation::shared_bytes_per_block();
  std::size_t reservedSharedMemPerBlock = 1024;
  std::size_t sharedMemPerMultiprocessor = sharedMemPerBlockOptin + reservedSharedMemPerBlock;
  std::size_t totalGlobalMem = std::size_t{8} << 30, totalConstMem = 64 << 10;
  std::size_t memPitch = 0x7fffffff, textureAlignment = 512;
  int l2CacheSize = 0, persistingL2CacheMaxSize = 0, accessPolicyMaxWindowSize = 0;
  int clockRate = 0, memoryClockRate = 0, memoryBusWidth = 0;
  int concurrentKernels = 1, deviceOverlap = 1, asyncEngineCount = 2, cooperativeLaunch = 0;
  int canMapHostMemory = 1, unifiedAddressing = 1, managedMemory = 1, concurrentManagedAccess = 1;
  int integrated = 0, ECCEnabled = 0, computeMode = 0, kernelExecTimeoutEnabled = 0;
  int pciBusID = 0, pciDeviceID = 0, pciDomainID = 0;
};

#define LADDER_ATTRIBUTES(X)                                      \
  X(MultiProcessorCount, multiProcessorCount)                     \
  X(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin)         \
  X(L2CacheSize, l2CacheSize)                                     \
  X(MaxSharedMemoryPerBlock, sharedMemPerBlock)                   \
  X(MaxThreadsPerBlock, maxThreadsPerBlock)                       \
  X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)     \
  X(WarpSize, warpSize)                                           \
  X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor) \
  X(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock)      \
  X(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor)       \
  X(MaxRegistersPerBlock, regsPerBlock)                           \
  X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor)         \
  X(MaxGridDimX, maxGridSize[0])                                  \
  X(MaxGridDimY, maxGridSize[1])                                  \
  X(MaxGridDimZ, maxGridSize[2])                                  \
  X(ComputeCapabilityMajor, major)                                \
  X(ComputeCapabilityMinor, minor)                                \
  X(ComputeMode, computeMode)                                     \
  X(Integrated, integrated)                                       \
  X(ClockRate, clockRate)                                         \
  X(MemoryClockRate, memoryClockRate)                             \
  X(GlobalMemoryBusWidth, memoryBusWidth)                         \
  X(CooperativeLaunch, cooperativeLaunch)                         \
  X(MaxPersistingL2CacheSize, persistingL2CacheMaxSize)           \
  X(MaxAccessPolicyWindowSize, accessPolicyMaxWindowSize)

#define LADDER_ENUMERATOR(name, member) cudaDevAttr##name,
enum cudaDeviceAttr { LADDER_ATTRIBUTES(LADDER_ENUMERATOR) };
#undef LADDER_ENUMERATOR

inline cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  const cudaDeviceProp properties;
#define LADDER_VALUE(name, member) static_cast<int>(properties.member),
  const int values[] = {LADDER_ATTRIBUTES(LADDER_VALUE)};
#undef LADDER_VALUE
  *value = values[attribute];
  return cudaSuccess;
}
#undef LADDER_ATTRIBUTES

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int) {
  *properties = {};
  return cudaSuccess;
}

inline cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}
inline cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}
inline cudaError_t cudaSetDevice(int device) {
  return device == 0 ? cudaSuccess : ladder::emulation::fail(cudaErrorInvalidDevice);
}
inline cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = 13000;
  return cudaSuccess;
}
inline cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
inline cudaError_t cudaDeviceReset() { return cudaDeviceSynchronize(); }

constexpr unsigned cudaDeviceScheduleAuto = 0, cudaDeviceScheduleSpin = 1,
                   cudaDeviceScheduleYield = 2, cudaDeviceScheduleBlockingSync = 4,
                   cudaDeviceMapHost = 8;
inline cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }

enum cudaLimit {
  cudaLimitStackSize,
  cudaLimitPrintfFifoSize,
  cudaLimitMallocHeapSize,
  cudaLimitMaxL2FetchGranularity,
  cudaLimitPersistingL2CacheSize,
};
inline cudaError_t cudaDeviceSetLimit(cudaLimit, std::size_t) { return cudaSuccess; }
inline cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit) {
  *value = 0;
  return cudaSuccess;
}

enum cudaAccessProperty {
  cudaAccessPropertyNormal,
  cudaAccessPropertyStreaming,
  cudaAccessPropertyPersisting,
};
struct cudaAccessPolicyWindow {
  void* base_ptr;
  std::size_t num_bytes;
  float hitRatio;
  cudaAccessProperty hitProp, missProp;
};
enum cudaStreamAttrID { cudaStreamAttributeAccessPolicyWindow, cudaStreamAttributePriority };
union cudaStreamAttrValue {
  cudaAccessPolicyWindow accessPolicyWindow;
  int priority;
};
inline cudaError_t cudaStreamSetAttribute(cudaStream_t, cudaStreamAttrID,
                                          const cudaStreamAttrValue*) {
  return cudaSuccess;
}
inline cudaError_t cudaStreamGetAttribute(cudaStream_t, cudaStreamAttrID,
                                          cudaStreamAttrValue* value) {
  *value = {};
  return cudaSuccess;
}
inline cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }
