// Compares a variant's whole output with the reference.
#pragma once

#include "harness/workspace.hpp"

namespace ladder {

// Prepares and runs the variant. Returns the first thing that is wrong, or "".
std::string verify(const Workspace& workspace);

void write_to_file(const Buffer& output, const std::string& path);

}  // namespace ladder
