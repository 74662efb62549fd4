// Words for a wrong output: its first wrong element, how many there are, and where they lie.
#pragma once

#include "harness/tolerance.hpp"

namespace ladder {

struct Mismatch {
  std::string text;           // empty if the output is right
  bool is_unwritten = false;  // every wrong element still holds the poison
};

Mismatch describe_mismatch(const Checker& checker, std::uint8_t poison);

}  // namespace ladder
