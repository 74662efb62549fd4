// Tells the pipeline that a case has made progress, so that its timeout starts again. A case runs
// its reference several times, and each may take as long as the timeout allows.
#pragma once

#include <cstdio>

namespace ladder {

inline std::FILE* heartbeat_file = nullptr;

inline void send_heartbeat() {
  if (heartbeat_file == nullptr) return;
  std::fputc('\n', heartbeat_file);
  std::fflush(heartbeat_file);
}

}  // namespace ladder
