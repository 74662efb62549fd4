// The expected outputs of each set of inputs. No variant can reach them through its buffers.
#pragma once

#include <map>

#include "harness/inputs.hpp"
#include "harness/tolerance.hpp"

namespace ladder {

class Expected {
 public:
  // `options` may name a `reference` program, which then stands in for the problem's reference().
  Expected(const Workspace& workspace, Inputs& inputs, const Case& parameters, const Case& options,
           CaseRecord& record);

  bool has(InputSet set) const { return sets_.count(set) > 0; }
  // Runs the reference unless the set is kept. That loads the set, and may drop the others.
  void compute(InputSet set);

  // These need the set.
  Digest digest(InputSet set) const { return sets_.at(set).digest; }
  Region content(InputSet set, std::size_t buffer) const;
  Checker checker(InputSet set, std::size_t buffer) const;

 private:
  struct Outputs {
    std::vector<Allocation> contents;  // one for each buffer
    Digest digest = 0;
  };

  void make_room();
  void add(InputSet set);
  Outputs evaluate(InputSet set, std::uint8_t background);
  void run_reference();
  void refuse_unwritten(InputSet set, const Outputs& outputs);
  void note_rewritten(const std::vector<Digest>& before);
  std::vector<Digest> input_digests() const;

  const Workspace& workspace_;
  Inputs& inputs_;
  const Case &parameters_, &options_;
  CaseRecord& record_;
  std::map<InputSet, Outputs> sets_;
  // For each buffer: the size of its values, over all sets, if it has few.
  std::vector<double> magnitudes_;
  bool has_run_ = false;
};

}  // namespace ladder
