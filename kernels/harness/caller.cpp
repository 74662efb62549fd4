#include "harness/caller.hpp"

#include "harness/clock.hpp"
#include "harness/device_work.hpp"
#include "harness/stream.hpp"
#include "harness/threads.hpp"

namespace ladder {
namespace {

[[maybe_unused]] constexpr double kLingerSeconds = 200e-6;

// A GPU that cannot keep lines in L2 may refuse the calls about them, and has nothing to undo.
void where_supported(cudaError_t result) {
  if (result != cudaSuccess) static_cast<void>(cudaGetLastError());
}

// Lifts a stream's persisting access window for its own lifetime. Under the window, a refill would
// pin the new inputs in L2, where no flush reaches them.
class LiftedAccessWindow {
 public:
  explicit LiftedAccessWindow(cudaStream_t stream) : stream_(stream) {
    where_supported(
        cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &window_));
    if (window_.accessPolicyWindow.num_bytes == 0) return;
    cudaStreamAttrValue none = window_;
    none.accessPolicyWindow.num_bytes = 0;
    LADDER_CHECK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &none));
  }
  LiftedAccessWindow(const LiftedAccessWindow&) = delete;
  ~LiftedAccessWindow() {
    if (window_.accessPolicyWindow.num_bytes == 0) return;
    cudaStreamSetAttribute(stream_, cudaStreamAttributeAccessPolicyWindow, &window_);
  }

 private:
  cudaStream_t stream_;
  cudaStreamAttrValue window_{};
};

}  // namespace

CallResult Caller::call(InputSet set, std::uint8_t poison, const CallOptions& options) {
#ifdef LADDER_EMULATION
  // In one order alone, a missing barrier goes unseen if the warp that writes happens to run first.
  emulation::reverse_warps(calls_ % 2);
#endif
  ++calls_;
  inputs_.generate(set);
  if (options.flushes_l2) where_supported(cudaCtxResetPersistingL2Cache());
  const bool is_held = options.by_events && workspace_.all_on_device();
  return is_held ? by_events(set, poison, options) : by_wall_clock(set, poison, options);
}

void Caller::refill(InputSet set, std::uint8_t poison, bool flushes_l2) {
  const cudaStream_t stream = workspace_.stream();
  const auto write_buffers = [&] {
    inputs_.load(set);
    inputs_.restore_inouts(set);
    for (const auto& buffer : workspace_.buffers()) {
      if (buffer->role == BufferRole::Output) set_bytes(data_of(*buffer), poison, stream);
      if (buffer->role == BufferRole::Zeroed) set_bytes(data_of(*buffer), 0, stream);
    }
  };
  if (!flushes_l2) return write_buffers();
  const LiftedAccessWindow lifted(stream);
  write_buffers();
  flush_l2(stream);
}

void Caller::add_outputs(DigestSum& sum) const {
  const auto& buffers = workspace_.buffers();
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    if (buffers[i]->is_output) sum.add(data_of(*buffers[i]), i);
  }
}

Digest Caller::output_digest() const {
  DigestSum sum(workspace_.stream());
  add_outputs(sum);
  return sum.total();
}

#ifdef LADDER_EMULATION

// Emulated work runs as it is enqueued, so the order that a GPU would promise is asked for instead.
CallResult Caller::by_events(InputSet set, std::uint8_t poison, const CallOptions&) {
  const cudaStream_t stream = workspace_.stream();
  refill(set, poison, false);
  emulation::forget_work();
  emulation::mark_fork_point(stream);
  CallResult result;
  const double start = monotonic_seconds();
  workspace_.variant().run(stream);
  result.ms = (monotonic_seconds() - start) * 1e3;
  result.is_ordered = emulation::all_forked() && emulation::all_joined(stream);
  workspace_.variant().collect_outputs(stream);
  workspace_.wait_for_device();
  result.digest = output_digest();
  return result;
}

#else

// Work that starts before the start event finds the old inputs, and what it writes is poisoned.
// Work that ends after the stop event is missing from the digest.
CallResult Caller::by_events(InputSet set, std::uint8_t poison, const CallOptions& options) {
  static const Event &start = *new Event(cudaEventDefault), &stop = *new Event(cudaEventDefault);
  const cudaStream_t stream = workspace_.stream();
  Runnable& variant = workspace_.variant();
  CallResult result;
  DigestSum sum(stream);
  sum.begin_on_gpu();
  {
    const StreamHold hold(stream, variant.launch_patience_ms());
    refill(set, poison, options.flushes_l2);
    settle(stream);
    start.record(stream);
    const double began = monotonic_seconds();
    variant.run(stream);
    const double ended = monotonic_seconds();
    stop.record(stream);
    result.has_host_time = hold.gave_up();
    result.launch_ms = (ended - began) * 1e3;
    check(cudaGetLastError(), "kernel launch");
    variant.collect_outputs(stream);
    add_outputs(sum);
    while (options.lingers && monotonic_seconds() - ended < kLingerSeconds) {
    }
  }
  workspace_.wait_for_device();
  result.ms = stop.milliseconds_since(start);
  result.digest = sum.total();
  return result;
}

#endif

CallResult Caller::by_wall_clock(InputSet set, std::uint8_t poison, const CallOptions& options) {
  refill(set, poison, options.flushes_l2);
  workspace_.wait_for_device();
  // The refill may have used other threads than the variant does. These are as it left them.
  threads_ > 1 ? on_threads(threads_, [](unsigned) {}) : rest_threads();
  take_most_threads();

  CallResult result;
  if (options.before) options.before();
  const double start = monotonic_seconds();
  workspace_.variant().run(workspace_.stream());
  workspace_.wait_for_device();
  result.ms = (monotonic_seconds() - start) * 1e3;
  if (options.after) options.after();
  threads_ = take_most_threads();

  workspace_.variant().collect_outputs(workspace_.stream());
  workspace_.wait_for_device();
  result.digest = output_digest();
  return result;
}

}  // namespace ladder
