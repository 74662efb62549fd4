// The harness as a library: the C interface that workflow/python/runner/harness.py calls.
//
// Python starts ladder_serve(), which calls its hook for each Event. The other functions are for
// the hook, and act on the problem of that event. None throws: an error is kept, and is thrown
// once the hook has returned.
#pragma once

#include "harness/variant.hpp"

namespace ladder::python {

enum class Event { Declare, Generate, Reference, Skip, Prepare, Run, Collect };

// `argument` is Generate's seed, or the stream of Run and Collect.
using Hook = void (*)(int event, std::uint64_t argument);

// Calls the hook, and returns the reason that it gave to ladder_skip(), or "".
std::string call(Event event, const Problem& problem, std::uint64_t argument = 0);

// Whether the Python variant is a CPU baseline.
bool is_cpu_baseline();

}  // namespace ladder::python

extern "C" {

int ladder_serve(int argc, const char* const* argv, ladder::python::Hook hook, bool cpu_baseline);
bool ladder_is_emulated();

// The case's line.
const char* ladder_case();
// JSON: the problem's buffers, whose addresses are known from Prepare on, and its bytes().
const char* ladder_buffers();
// A buffer's content during Reference, and an input's during Generate.
void* ladder_host(int buffer);
void* ladder_writable(int buffer);

// During Declare. A negative `absolute` asks for the default tolerance.
void ladder_declare(const char* name, int role, const char* type, const std::size_t* extents,
                    int dimensions, double absolute, double relative);
void ladder_state_work(double amount, const char* unit);
void ladder_state_demand(const char* ceiling, double amount);

// During Collect, in stream order. Both arrays are in the same kind of memory as the output.
void ladder_copy_to_output(int buffer, void* from, cudaStream_t stream);
void ladder_poison(int buffer, void* array, cudaStream_t stream);

void ladder_skip(const char* reason);
// Ends the case as "invalid", "unverified", "wrong" or "failed".
void ladder_end_case(const char* status, const char* reason);
}
