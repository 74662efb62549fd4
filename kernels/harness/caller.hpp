// One call of a variant: its buffers are refilled, it is timed, and its outputs are digested.
#pragma once

#include <functional>

#include "harness/inputs.hpp"

namespace ladder {

struct CallOptions {
  // Where all buffers are on the device, the call is enqueued behind a kernel that holds the
  // stream, and events time it. Otherwise the device is idle at both ends of the wall clock's time.
  bool by_events = true;
  bool flushes_l2 = false;
  // Holds the stream a little longer, so that work on other streams is sure to start too early.
  bool lingers = false;
  // Just outside the wall clock's time.
  std::function<void()> before{}, after{};
};

struct CallResult {
  double ms = 0;
  double launch_ms = 0;        // the host's time in `run`, by events
  bool has_host_time = false;  // the kernel that held the stream gave up
  bool is_ordered = true;      // false if the emulation saw a stream not forked or not joined
  Digest digest = 0;           // of the outputs, as they were when the time ended
};

class Caller {
 public:
  Caller(const Workspace& workspace, Inputs& inputs) : workspace_(workspace), inputs_(inputs) {}

  CallResult call(InputSet set, std::uint8_t poison, const CallOptions& options);
  // Of the outputs as they are now.
  Digest output_digest() const;
  // Of the harness's pool, in the last call.
  unsigned threads() const { return threads_; }

 private:
  void refill(InputSet set, std::uint8_t poison, bool flushes_l2);
  void add_outputs(DigestSum& sum) const;
  CallResult by_events(InputSet set, std::uint8_t poison, const CallOptions& options);
  CallResult by_wall_clock(InputSet set, std::uint8_t poison, const CallOptions& options);

  const Workspace& workspace_;
  Inputs& inputs_;
  unsigned threads_ = 1, calls_ = 0;
};

}  // namespace ladder
