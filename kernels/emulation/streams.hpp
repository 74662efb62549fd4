// Streams and events. Work runs as it is enqueued, but the order that a GPU would promise is
// tracked, so that the harness can tell a stream that was never joined.
#pragma once

#include "stream_order.hpp"

constexpr unsigned cudaStreamDefault = 0, cudaStreamNonBlocking = 1;
constexpr unsigned cudaEventDefault = 0, cudaEventBlockingSync = 1, cudaEventDisableTiming = 2;
using cudaHostFn_t = void (*)(void*);
#define cudaStreamLegacy (reinterpret_cast<cudaStream_t>(1))
#define cudaStreamPerThread (reinterpret_cast<cudaStream_t>(2))
#define CUDART_CB

namespace ladder::emulation {

// Whether all work since forget_work() comes before whatever is enqueued on `stream` next: by
// events, by the legacy default stream's rules, or because the host waited for it.
inline bool all_joined(cudaStream_t stream) { return stream_order()->all_joined(stream); }
inline void forget_work() { stream_order()->forget_work(); }

// Whether all work since mark_fork_point(stream) comes after that point, in the same three ways.
inline bool all_forked() { return stream_order()->all_forked(); }
inline void mark_fork_point(cudaStream_t stream) { stream_order()->mark_fork_point(stream); }

}  // namespace ladder::emulation

inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  *stream = ladder::emulation::stream_order()->create(!(flags & cudaStreamNonBlocking));
  return cudaSuccess;
}
inline cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
inline cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = -5;
  return cudaSuccess;
}
inline cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return ladder::emulation::stream_order()->destroy(stream);
}
inline cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return ladder::emulation::stream_order()->synchronize(stream);
}
// A query always finds the work done, and then the host knows as much as if it had waited.
inline cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
inline cudaError_t cudaDeviceSynchronize() {
  ladder::emulation::stream_order()->synchronize();
  return cudaSuccess;
}

inline cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  const cudaError_t error = ladder::emulation::stream_order()->enqueue(stream);
  if (error == cudaSuccess) function(data);
  return error;
}

using cudaStreamCallback_t = void (*)(cudaStream_t, cudaError_t, void*);
inline cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function,
                                         void* data, unsigned) {
  const cudaError_t error = ladder::emulation::stream_order()->enqueue(stream);
  if (error == cudaSuccess) function(stream, error, data);
  return error;
}

inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) {
  *event = ladder::emulation::stream_order()->create_event();
  return cudaSuccess;
}
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = cudaEventDefault) {
  return cudaEventCreateWithFlags(event, flags);
}
inline cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return ladder::emulation::stream_order()->destroy(event);
}
inline cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = nullptr) {
  return ladder::emulation::stream_order()->record(event, stream);
}
inline cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned = 0) {
  return ladder::emulation::stream_order()->wait(stream, event);
}
inline cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return ladder::emulation::stream_order()->synchronize(event);
}
inline cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

// Emulation never yields a time, yet code that times itself must be able to go on.
inline cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t, cudaEvent_t) {
  *milliseconds = __builtin_nanf("");
  return cudaSuccess;
}
