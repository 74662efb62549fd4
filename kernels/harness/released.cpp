// The harness's functions in the forms of the first release, on top of the gate.
//
// The pipeline uses none of them. A caller of these made its variant once, and the gate may need a
// second one to vary the inputs, so here they stay constant, as they did in that release.
#include <optional>

#include "harness/device_work.hpp"
#include "harness/timing.hpp"
#include "harness/verify.hpp"

namespace ladder {

struct ReleasedCase {
  ReleasedCase(Runnable& variant, const Case& given, Layout layout)
      : parameters(given),
        guard_bytes(layout.guard_bytes),
        gate(variant, parameters, options, record, guard_bytes ? Guards::Narrow : Guards::None) {}

  const Case parameters, options{""};
  const std::size_t guard_bytes;
  CaseRecord record{false, true};
  Gate gate;
  bool is_verified = false;
};

namespace {

std::optional<StreamHold> hold;

// No time is of unchecked work.
Gate& verified_gate(const Workspace& workspace) {
  ReleasedCase& released = workspace.released_case();
  if (!released.is_verified) verify(released.gate, {});
  released.is_verified = true;
  return released.gate;
}

}  // namespace

Workspace::Workspace(Runnable& variant, const Case& parameters, Layout layout)
    : variant_(variant),
      released_case_(std::make_shared<ReleasedCase>(variant, parameters, layout)) {
  uses_gpu_ = released_case_->gate.workspace().uses_gpu();
  released_case_->gate.inputs().load(0);
  wait_for_device();
}

std::size_t Workspace::guard_bytes() const { return released_case_->guard_bytes; }

void Workspace::poison_outputs(std::uint8_t byte) const {
  for (const auto& buffer : buffers()) {
    if (buffer->is_output) set_bytes(data_of(*buffer), byte);
  }
  wait_for_device();
}

void Workspace::run_and_wait() const {
  variant_.run(stream());
  wait_for_device();
}

std::string lack_of_memory(Runnable& variant, Layout layout) {
  return lack_of_memory(variant, layout.with_reference);
}

std::string verify(const Workspace& workspace) {
  workspace.released_case().is_verified = false;
  try {
    verified_gate(workspace);
    return "";
  } catch (const WrongResult& error) {
    return error.what();
  }
}

Json sample_times(const Workspace& workspace, const Case& options) {
  return sample_times(verified_gate(workspace), options);
}

Json take_timeline(const Workspace& workspace) { return take_timeline(verified_gate(workspace)); }

Json run_steadily(const Workspace& workspace, double seconds) {
  return run_steadily(verified_gate(workspace), 0, seconds);
}

void close_gate(cudaStream_t stream) {
  constexpr double kPatienceMs = 5;
  hold.emplace(stream, kPatienceMs);
}

void open_gate() { hold.reset(); }

}  // namespace ladder
