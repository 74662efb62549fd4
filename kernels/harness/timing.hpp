// Times a prepared variant. A change to how it measures raises METHOD in workflow/fingerprint.py.
#pragma once

#include "harness/json.hpp"
#include "harness/workspace.hpp"

namespace ladder {

// Samples until the median is known to `precision`, or `budget` seconds are spent. `options` also
// holds `min_samples`, `max_samples` and `cache`.
Json sample_times(const Workspace& workspace, const Case& options);

// The spans of one run: of several, that with the median duration.
Json take_timeline(const Workspace& workspace);

// Runs back to back for `seconds`, while the pipeline reads the card's energy counter.
Json run_steadily(const Workspace& workspace, double seconds);

}  // namespace ladder
