// The CUDA runtime's error codes.
#pragma once

#define LADDER_ERRORS(X)                                                           \
  X(cudaSuccess, 0, "no error")                                                    \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                  \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                 \
  X(cudaErrorInitializationError, 3, "initialization error")                       \
  X(cudaErrorCudartUnloading, 4, "driver shutting down")                           \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")            \
  X(cudaErrorInsufficientDriver, 35, "the driver is too old")                      \
  X(cudaErrorNoDevice, 100, "no GPU was found")                                    \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                         \
  X(cudaErrorInvalidResourceHandle, 400, "the stream or event does not exist")     \
  X(cudaErrorNotReady, 600, "device not ready")                                    \
  X(cudaErrorIllegalAddress, 700, "illegal memory access")                         \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch") \
  X(cudaErrorLaunchTimeout, 702, "deadlock: threads wait at different barriers")   \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                     \
  X(cudaErrorNotSupported, 801, "not supported under emulation")                   \
  X(cudaErrorUnknown, 999, "unknown error")

#define LADDER_ENUMERATOR(name, code, text) name = code,
enum cudaError { LADDER_ERRORS(LADDER_ENUMERATOR) };
#undef LADDER_ENUMERATOR
using cudaError_t = cudaError;

namespace ladder::emulation {

inline thread_local cudaError_t last_error = cudaSuccess;

// A GPU answers many mistakes with the same "invalid argument". Here the cause is known, and
// takes the place of the usual text for the error that it came with.
struct Cause {
  cudaError_t error;
  char text[256];
};
inline thread_local Cause last_cause = {};

inline cudaError_t fail(cudaError_t error) {
  last_cause.text[0] = 0;
  return last_error = error;
}

template <class... Values>
cudaError_t fail(cudaError_t error, const char* format, Values... values) {
  __builtin_snprintf(last_cause.text, sizeof last_cause.text, format, values...);
  return last_error = last_cause.error = error;
}

}  // namespace ladder::emulation

inline const char* cudaGetErrorString(cudaError_t error) {
  const auto& cause = ladder::emulation::last_cause;
  if (cause.error == error && cause.text[0]) return cause.text;
#define LADDER_TEXT(name, code, text) error == name ? text:
  return LADDER_ERRORS(LADDER_TEXT) "unrecognized error code";
#undef LADDER_TEXT
}

inline const char* cudaGetErrorName(cudaError_t error) {
#define LADDER_NAME(name, code, text) error == name ? #name:
  return LADDER_ERRORS(LADDER_NAME) "unrecognized error code";
#undef LADDER_NAME
}
#undef LADDER_ERRORS

inline cudaError_t cudaPeekAtLastError() { return ladder::emulation::last_error; }

inline cudaError_t cudaGetLastError() {
  const cudaError_t error = ladder::emulation::last_error;
  ladder::emulation::last_error = cudaSuccess;
  return error;
}
