#pragma once

#include <ctime>

namespace ladder {

// The clock of Python's time.monotonic, so that the pipeline can match its NVML readings to it.
inline double monotonic_seconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

}  // namespace ladder
