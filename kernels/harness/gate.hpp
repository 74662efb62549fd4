// Calls a variant and checks each call. Every mode goes through it, so no time is of unchecked
// work.
#pragma once

#include "harness/caller.hpp"
#include "harness/expected.hpp"

namespace ladder {

class Gate {
 public:
  Gate(Runnable& variant, const Case& parameters, const Case& options, CaseRecord& record,
       Guards guards);

  const Workspace& workspace() const { return workspace_; }
  Inputs& inputs() { return inputs_; }
  Expected& expected() { return expected_; }
  const Caller& caller() const { return caller_; }
  // The worst of the calls that were compared with the reference.
  double error_share() const { return error_share_; }

  // Runs the reference ahead of a call, and notes the digest of its outputs as right.
  void expect(InputSet set);
  // After expect(0): takes the later sets' digests from another variant's record, if the two
  // references agree on the first. An output that differs from them still gets the reference.
  void borrow_digests(const CaseRecord& peer);
  // The variant's `prepare`, on other inputs than those of the first call.
  void prepare();

  // Throws WrongResult, with the cause and the remedy, unless the outputs are right.
  CallResult call(InputSet set, const CallOptions& options);
  // For a time that is compared with the samples, and is not one of them.
  CallResult unchecked_call(InputSet set, const CallOptions& options);
  // Checks what the last of several plain calls of `run` left. The device is idle.
  void check_outputs(InputSet set);
  void check_guards() const;
  void check_inputs();

 private:
  std::uint8_t next_poison();
  bool is_known_right(InputSet set, Digest digest) const;
  bool compute_expected(InputSet set, Digest digest);
  bool is_right(InputSet set, Digest digest);
  bool is_right_again(InputSet set, std::uint8_t poison, bool by_events);
  [[noreturn]] void reject(InputSet set, std::uint8_t poison, bool by_events, Digest digest);

  CaseRecord& record_;
  const Workspace workspace_;
  Inputs inputs_;
  Expected expected_;
  Caller caller_;
  std::size_t calls_ = 0;
  double error_share_ = 0;
};

}  // namespace ladder
