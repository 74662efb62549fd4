// No profiler listens under emulation.
#pragma once

inline unsigned long nvtxRangeStartA(const char*) { return 0; }
inline void nvtxRangeEnd(unsigned long) {}
