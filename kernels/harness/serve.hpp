// The harness's command line: cases in, one line of JSON out for each.
//
//   program MODE CASES_FILE|- [option=value ...]
//
// A line is a case. After a tab may come notes on it. Verification takes `timed=1`, and another
// variant's record. The other modes take the variant's own, and without it verify the case first.
//
// After an error it returns, since CUDA's state may be lost; the pipeline starts it again.
#pragma once

#include "harness/variant.hpp"

namespace ladder {

// Makes the variant for Problem::next_case. One case may ask for several, one after another.
using VariantFactory = std::unique_ptr<Runnable> (*)();

// Takes main's arguments and gives its exit status. Standard output then leads to standard error.
int serve(int argc, const char* const* argv, VariantFactory make);

}  // namespace ladder
