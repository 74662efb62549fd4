// Times a prepared variant. A change to how it measures raises METHOD, in
// workflow/studies/fingerprint.py.
#pragma once

#include "harness/gate.hpp"
#include "harness/json.hpp"

namespace ladder {

// Samples until the median is known to `precision`, or the samples add up to `budget` seconds.
// `options` also holds `min_samples`, `max_samples` and `cache`.
Json sample_times(Gate& gate, const Case& options);

// The spans of one run: of several, that with the median duration.
Json take_timeline(Gate& gate);

// Runs back to back for `warm_up` seconds and then counts the runs of `seconds` more, while the
// pipeline reads the GPU's energy counter.
Json run_steadily(Gate& gate, double warm_up, double seconds);

// As first released, for programs that drive the harness themselves: see released.cpp.
Json sample_times(const Workspace& workspace, const Case& options);
Json take_timeline(const Workspace& workspace);
Json run_steadily(const Workspace& workspace, double seconds);

}  // namespace ladder
