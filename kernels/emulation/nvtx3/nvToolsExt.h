// No profiler listens under emulation.
#pragma once

inline unsigned long nvtxRangeStartA(const char*) { return 0; }
inline void nvtxRangeEnd(unsigned long) {}
inline int nvtxRangePushA(const char*) { return 0; }
inline int nvtxRangePop() { return 0; }
inline void nvtxMarkA(const char*) {}
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxMark nvtxMarkA
