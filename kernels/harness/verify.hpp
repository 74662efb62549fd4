// Verifies a case: compares whole outputs with the reference, on several inputs.
#pragma once

#include "harness/gate.hpp"
#include "harness/json.hpp"

namespace ladder {

struct VerifyOptions {
  bool is_timed = false;  // by a sweep, here or on a machine with a GPU
  bool by_events = true;
  CaseRecord peer{};  // another variant's, of the same case
};

// Prepares and calls the variant. Throws WrongResult, or gives what the report shows of the case.
Json verify(Gate& gate, const VerifyOptions& options);

void write_to_file(const Buffer& output, const std::string& path);

// As first released, for programs that drive the harness themselves: see released.cpp.
std::string verify(const Workspace& workspace);

}  // namespace ladder
