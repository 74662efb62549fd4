// A variant as the reference. Its program runs beside this one, makes the same inputs from the same
// seeds, and sends its outputs through a socket.
#pragma once

#include <cstdio>

#include "harness/caller.hpp"

namespace ladder {

// Fills each output's host(). `options` names the program as `reference`.
void ask_reference_program(const Workspace& workspace, const Case& parameters, const Case& options,
                           InputSet set);

// The other side, in the mode `outputs`: a line with their size in bytes, then the outputs. A case
// that cannot be run gets its usual line of JSON instead.
void send_outputs(Runnable& variant, const Case& parameters, const Case& options, InputSet set,
                  std::FILE* to);

}  // namespace ladder
