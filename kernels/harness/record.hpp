// What verification learnt about a case. The pipeline hands it to the processes that time the case,
// which then check every call without running the reference.
#pragma once

#include <string>

#include "harness/case.hpp"
#include "harness/digest.hpp"

namespace ladder {

// One content of all inputs. Calls alternate between 0 and 1, and later ones are each used once.
using InputSet = unsigned;
constexpr InputSet kPreparedSet = 1;  // not the first call's, which shows what `prepare` read
constexpr InputSet kUnseenSet = 2;
constexpr InputSet kRecordedSets = 3;

struct CaseRecord {
  bool is_verified = false;  // false: the rest is yet to be found out
  bool all_constant = false;
  bool generates = true;    // whether generate() writes to any input
  std::string rewritten{};  // a 1 for each buffer that reference() rewrites, a 0 for the others
  Digest rewritten_digest = 0;
  Digest right[kRecordedSets] = {};  // of outputs that passed, or 0

  static CaseRecord from(const Case& notes) {
    if (!notes.has("right0")) return {};
    CaseRecord record{true, notes.integer("all_constant") != 0, notes.integer("generates") != 0,
                      notes.text("rewritten"), notes.integer("rewritten_digest")};
    for (InputSet set = 0; set < kRecordedSets; ++set) {
      record.right[set] = notes.integer("right" + std::to_string(set));
    }
    return record;
  }

  std::string text() const {
    std::string text = "all_constant=" + std::to_string(all_constant) +
                       " generates=" + std::to_string(generates) + " rewritten=" + rewritten +
                       " rewritten_digest=" + std::to_string(rewritten_digest);
    for (InputSet set = 0; set < kRecordedSets; ++set) {
      text += " right" + std::to_string(set) + '=' + std::to_string(right[set]);
    }
    return text;
  }
};

// Thrown when a case must begin again, with a new variant.
struct Restart {
  bool all_constant;
  std::string doubt{};  // why the case will be unverified
};

}  // namespace ladder
