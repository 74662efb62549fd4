// What the gate's messages tell a problem's author to do, in the terms of the problem's language.
#pragma once

#include "harness/problem.hpp"

namespace ladder {

struct Remedies {
  const char *poisoned, *constant, *in_place, *lax_default, *lax_stated;
};

inline Remedies remedies_for(const Problem& problem) {
  if (problem.is_in_python()) {
    return {"For an output that is added to or updated in place, let inputs() return it too",
            "list it in CONSTANT",
            "let reference() return a buffer that is updated in place under that name",
            "State a tighter one in tolerances(), or let inputs() make inputs whose results differ "
            "more",
            "Tighten it in tolerances(), or let inputs() make inputs whose results differ more"};
  }
  return {
      "Declare one that is added to with zeroed<T>, and one that is updated in place with inout<T>",
      "declare it with constant<T>", "declare a buffer that is updated in place with inout<T>",
      "State a tighter one, or let generate() make inputs whose results differ more",
      "Tighten it, or use ladder::default_tolerance()"};
}

}  // namespace ladder
