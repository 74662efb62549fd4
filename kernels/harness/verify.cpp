#include "harness/verify.hpp"

#include <cerrno>
#include <cstdio>

#include "harness/heartbeat.hpp"
#include "harness/remedies.hpp"

namespace ladder {
namespace {

constexpr double kSlowMs = 200, kVerySlowMs = 500;

// A slow case leaves inputs out. Timing, where there is any, checks its own calls.
InputSet sets_to_call(InputSet sets, double first_ms, bool is_timed, bool is_emulated) {
  if (first_ms < kSlowMs || (is_timed && is_emulated)) return sets;
  return is_timed && first_ms < kVerySlowMs ? 2 : 1;
}

// The checker's test of itself. Exact outputs need none: whatever differs from them fails.
std::string spoiled_output_that_passes(Gate& gate) {
  Expected& expected = gate.expected();
  const auto& buffers = gate.workspace().buffers();
  const InputSet set = gate.inputs().distinct(kUnseenSet);
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    const Buffer& output = *buffers[i];
    if (!has_tolerance(output) || output.bytes == 0) continue;
    expected.compute(set);
    const Checker checker = expected.checker(set, i);
    const auto passes = [&](Region spoiled) {
      const double share = checker.worst_share(spoiled);
      return share > 0 && share <= 1;
    };
    const Region own = expected.content(set, i);
    const std::size_t step = output.element_bytes;
    const char* what = nullptr;
    if (passes({nullptr, own.bytes})) {
      what = "zeros pass";
    } else if (set != 0 && expected.has(0) && passes(expected.content(0, i))) {
      what = "another input's result passes";
    } else if (passes({own.data + step, own.bytes - step})) {
      what = "the result shifted by one element passes";
    }
    if (what == nullptr) continue;
    const Remedies remedies = remedies_for(gate.workspace().variant().problem());
    return what + (" the tolerance of " + output.name) + ", so it cannot tell right from wrong. " +
           (output.tolerance.is_default ? remedies.lax_default : remedies.lax_stated);
  }
  return "";
}

std::vector<std::string> unused_tolerances(const Workspace& workspace) {
  std::vector<std::string> warnings;
  for (const auto& buffer : workspace.buffers()) {
    const Tolerance& given = buffer->tolerance;
    if (is_floating(buffer->element) || !(given.is_default || given.absolute || given.relative)) {
      continue;
    }
    warnings.push_back("The tolerance of " + buffer->name +
                       " has no effect: only floating-point types take one, and this is compared "
                       "exactly. Declare it with such a type, or drop the tolerance.");
  }
  return warnings;
}

// An emulated variant is never timed, so these calls stand in for those that timing would check.
// All cases of a process share the allowance.
void call_as_timing_would(Gate& gate, const CallOptions& options) {
  constexpr int kMostCalls = 32;
  static double allowance_ms = 1000;
  for (int call = 0; call < kMostCalls && allowance_ms > 0; ++call) {
    allowance_ms -= gate.call(call % 2, options).ms;
  }
}

}  // namespace

Json verify(Gate& gate, const VerifyOptions& options) {
  const Workspace& workspace = gate.workspace();
  const CallOptions calls{options.by_events, false, true};
  const bool is_emulated = kEmulated && workspace.variant().uses_gpu();
  gate.expect(0);
  gate.borrow_digests(options.peer);
  gate.prepare();
  const double first_ms = gate.call(0, calls).ms;
  const InputSet sets = options.is_timed ? kRecordedSets : 2;
  const InputSet called = sets_to_call(sets, first_ms, options.is_timed, is_emulated);
  for (InputSet set = 1; set < called; ++set) {
    gate.expect(set);
    if (gate.call(set, calls).ms > kSlowMs) send_heartbeat();
  }
  if (options.is_timed && is_emulated) call_as_timing_would(gate, calls);
  gate.check_guards();
  gate.check_inputs();
  for (InputSet set = called; options.is_timed && set < sets; ++set) gate.expect(set);

  Json found;
  std::size_t bytes = 0;
  bool is_exact = true;
  for (const auto& buffer : workspace.buffers()) {
    bytes += buffer->bytes;
    is_exact = is_exact && !has_tolerance(*buffer);
  }
  if (!is_exact) found.set("error_share", gate.error_share());
  if (const auto warnings = unused_tolerances(workspace); !warnings.empty()) {
    found.set("warnings", warnings);
  }
  if (const std::string lax = options.is_timed ? spoiled_output_that_passes(gate) : "";
      !lax.empty()) {
    found.set("too_lax", lax);
  }
  return found.set("varied", gate.inputs().vary()).set("buffer_bytes", bytes);
}

void write_to_file(const Buffer& output, const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  bool whole = file != nullptr;
  for_each_chunk(data_of(output), 1, [&](Region chunk, std::size_t) {
    whole = whole && std::fwrite(chunk.data, 1, chunk.bytes, file) == chunk.bytes;
  });
  if (file && std::fclose(file) != 0) whole = false;
  if (!whole) throw std::runtime_error("cannot write the output: " + std::string(strerror(errno)));
}

}  // namespace ladder
