// Reads an input from a file in NumPy's format (numpy.lib.format, versions 1 to 3).
#pragma once

#include "harness/buffer.hpp"

namespace ladder {

// Throws, naming the file, unless it has the buffer's type and shape. A buffer declared by a count
// takes any shape of that count, and one of bf16 or fp8 takes floats of any width and rounds them.
void read_npy(const std::string& path, const Buffer& input, std::uint8_t* to);

}  // namespace ladder
