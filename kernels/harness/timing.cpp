#include "harness/timing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/clock.hpp"
#include "harness/device_work.hpp"
#include "harness/threads.hpp"
#include "harness/timeline.hpp"

namespace ladder {
namespace {

// An idle GPU takes some tens of milliseconds to raise its clocks.
constexpr double kClockRampSeconds = 0.1;

void raise_clocks(const Workspace& workspace) {
  static bool raised = false;
  if (std::exchange(raised, true)) return;
  for (const double start = monotonic_seconds(); monotonic_seconds() - start < kClockRampSeconds;) {
    flush_l2(workspace.stream());
    workspace.wait_for_device();
  }
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// A host reports nothing like a GPU's clock and throttling, yet a neighbour on the same cores can
// slow it by half. This fixed job keeps a core's pipes as busy as tuned code does, and so shows it.
double host_pace_milliseconds(unsigned threads) {
  constexpr int kRepeats = 7, kSteps = 100'000;
  rest_threads();  // the last check may have woken more than the variant uses
  std::vector<double> times;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const double start = monotonic_seconds();
    on_threads(threads, [](unsigned thread) {
      std::uint64_t a = thread, b = 1, c = 2, d = 3, e = 4, f = 5;
      for (int step = 0; step < kSteps; ++step) {
        for (std::uint64_t* x : {&a, &b, &c, &d, &e, &f}) *x = (*x ^ step) + 0x9e3779b9;
        asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
      }
    });
    times.push_back((monotonic_seconds() - start) * 1e3);
  }
  return median(times);
}

// By order statistics: the 95% interval of a median spans 0.98 sqrt(n) ranks on either side.
bool median_is_known(std::vector<double> samples, double precision) {
  const double middle = (samples.size() - 1) / 2.0;
  const double reach = 0.98 * std::sqrt(samples.size());
  if (middle < reach) return false;
  std::sort(samples.begin(), samples.end());
  const double width = samples[std::ceil(middle + reach)] - samples[std::floor(middle - reach)];
  return width / 2 <= precision * samples[middle];
}

struct Samples {
  std::vector<double> ms, launch_ms;
  bool has_host_time = false, converged = false;

  void add(const CallResult& call) {
    ms.push_back(call.ms);
    launch_ms.push_back(call.launch_ms);
    has_host_time = has_host_time || call.has_host_time;
  }
};

class Sampler {
 public:
  Sampler(Gate& gate, const Case& options, bool is_cold)
      : gate_(gate), options_(options), calls_{true, is_cold} {}

  // Samples alternate between two inputs. A variant that is quicker on those than on inputs that it
  // has never seen is timed again, on a new input for each call.
  Samples take() {
    Samples samples = sample(false);
    if (!gate_.inputs().vary()) return samples;
    const CallResult unseen = gate_.call(kUnseenSet, calls_);
    if (is_slower_on_new_inputs(unseen.ms, median(samples.ms))) return sample(true);
    if (samples.ms.size() < options_.integer("max_samples")) samples.add(unseen);
    return samples;
  }

 private:
  Samples sample(bool on_new_inputs) {
    // Refills and checks are outside the budget, but a reference for each call could take hours.
    constexpr double kMostBudgets = 20;
    const double budget = options_.real("budget");
    const double deadline = monotonic_seconds() + kMostBudgets * budget;
    const std::size_t least = options_.integer("min_samples");
    Samples samples;
    for (double spent = 0;;) {
      samples.add(gate_.call(on_new_inputs ? next_new_++ : (samples.ms.size() + 1) % 2, calls_));
      spent += samples.ms.back() / 1e3;
      const std::size_t count = samples.ms.size();
      samples.converged = count >= least && median_is_known(samples.ms, options_.real("precision"));
      const bool is_late = (on_new_inputs || count >= least) && monotonic_seconds() > deadline;
      if (samples.converged || count >= options_.integer("max_samples") || spent >= budget ||
          is_late) {
        return samples;
      }
    }
  }

  // One slow call may be chance, so it takes several in a row.
  bool is_slower_on_new_inputs(double first_ms, double usual_ms) {
    constexpr int kRetries = 4;
    constexpr double kResolutionMs = 0.001;
    const double noise = gate_.workspace().all_on_device() ? 1.03 : 1.1;
    const double most = noise * usual_ms + kResolutionMs;
    bool is_slower = first_ms > most;
    for (int retry = 0; is_slower && retry < kRetries; ++retry) {
      is_slower = gate_.unchecked_call(next_new_++, calls_).ms > most;
    }
    return is_slower;
  }

  Gate& gate_;
  const Case& options_;
  const CallOptions calls_;
  InputSet next_new_ = kRecordedSets;
};

// Plain calls, with no refill between them. Gives their time in seconds.
double run_back_to_back(const Workspace& workspace, std::size_t runs) {
  const bool is_in_stream_order = workspace.all_on_device();
  const double start = monotonic_seconds();
  for (std::size_t i = 0; i < runs; ++i) {
    workspace.variant().run(workspace.stream());
    // Under the wall clock a call need not join its streams, so the next one must not overlap it.
    if (!is_in_stream_order) workspace.wait_for_device();
  }
  workspace.wait_for_device();
  return monotonic_seconds() - start;
}

// A call in a row hides its launch, and may find more in the cache, but that explains only so much.
bool is_too_quick(double in_a_row_ms, double alone_ms, double least_share) {
  constexpr double kLaunchMs = 0.01;
  return in_a_row_ms < least_share * alone_ms - kLaunchMs;
}

// It does if it reads an output, or saves time on finding the buffers as it left them.
bool needs_refills(const Workspace& workspace, double refilled_ms, std::size_t batch) {
  for (const auto& buffer : workspace.buffers()) {
    if (buffer->is_output && buffer->role != BufferRole::Output) return true;
  }
  return is_too_quick(run_back_to_back(workspace, batch) * 1e3 / batch, refilled_ms, 0.85);
}

}  // namespace

Json sample_times(Gate& gate, const Case& options) {
  const Workspace& workspace = gate.workspace();
  const bool on_gpu = workspace.uses_gpu();
  if (on_gpu && kEmulated) throw std::runtime_error("emulation never yields a time");
  const bool is_cold = on_gpu && options.text("cache") == "cold";

  // The first call loads modules and starts threads. Only in a long one on the CPU does that
  // vanish.
  if (on_gpu) raise_clocks(workspace);
  const CallResult first = gate.call(0, {false, is_cold});
  const double began = monotonic_seconds();
  Samples samples;
  if (!on_gpu && first.ms > options.real("budget") * 1e3) {
    samples.add(first);
  } else {
    // This one loads the harness's own kernels, which would make the stream's hold give up.
    if (workspace.all_on_device() && first.ms < options.real("budget") * 1e3)
      gate.call(0, {true, is_cold});
    samples = Sampler(gate, options, is_cold).take();
  }
  const double ended = monotonic_seconds();

  Json result;
  if (!on_gpu) result.set("host_pace_ms", host_pace_milliseconds(gate.caller().threads()));
  if (workspace.all_on_device()) result.set("launch_ms", median(samples.launch_ms));
  return result.set("samples_ms", samples.ms)
      .set("converged", samples.converged)
      .set("host_time", samples.has_host_time)
      .set("clock", workspace.all_on_device() ? "events" : "wall")
      .set("cache", is_cold ? "cold" : "warm")
      .set("began", began)
      .set("ended", ended);
}

Json take_timeline(Gate& gate) {
  constexpr int kRuns = 5;
  gate.call(0, {false});
  std::vector<std::pair<double, std::vector<Json>>> runs;
  std::vector<Json> spans;
  CallOptions traced{false};
  traced.before = [&] { timeline::begin(gate.workspace().uses_gpu()); };
  traced.after = [&] { spans = timeline::end(); };
  for (int i = 1; i <= kRuns; ++i) {
    const double milliseconds = gate.call(i % 2, traced).ms;
    runs.emplace_back(milliseconds, spans);
  }
  std::sort(runs.begin(), runs.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  return Json().set("spans", runs[kRuns / 2].second);
}

Json run_steadily(Gate& gate, double warm_up, double seconds) {
  constexpr double kBatchMilliseconds = 10;
  const Workspace& workspace = gate.workspace();
  gate.call(0, {false});
  const double first_ms = gate.call(1, {}).ms;
  const double call_ms = std::min(first_ms, gate.call(0, {}).ms);
  const std::size_t batch = 1 + kBatchMilliseconds / std::max(call_ms, 0.01);
  const bool refills = needs_refills(workspace, call_ms, batch);

  // Straight after another case's steady work the GPU is at its cap, and only its clock must
  // settle.
  constexpr double kStillHotSeconds = 0.5;
  static double last_ended = -INFINITY;
  if (monotonic_seconds() - last_ended < kStillHotSeconds) warm_up /= 3;

  std::size_t runs = 0;
  double began = 0, busy = 0;
  for (const double duration : {warm_up, seconds}) {
    runs = busy = 0;
    for (began = monotonic_seconds();
         monotonic_seconds() - began < duration || (runs == 0 && duration > 0);) {
      busy += refills ? gate.call(runs % 2, {}).ms / 1e3 : run_back_to_back(workspace, batch);
      runs += refills ? 1 : batch;
    }
  }
  const double ended = last_ended = monotonic_seconds();
  if (!refills) gate.check_outputs(0);
  double new_input_ms = gate.call(kUnseenSet, {}).ms;
  for (InputSet set = kRecordedSets; is_too_quick(busy * 1e3 / runs, new_input_ms, 0.5); ++set) {
    if (set == 3 * kRecordedSets) throw InvalidCase("it is quick only on inputs that it has seen");
    new_input_ms = gate.unchecked_call(set, {}).ms;
  }
  return Json().set("runs", runs).set("seconds", busy).set("began", began).set("ended", ended);
}

}  // namespace ladder
