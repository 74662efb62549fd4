// The contents of a case's inputs: seeded, generated or given, and swapped in place between calls.
#pragma once

#include <map>

#include "harness/record.hpp"
#include "harness/workspace.hpp"

namespace ladder {

class Inputs {
 public:
  // Fills in the constants. `options` names the study's .npy files.
  Inputs(const Workspace& workspace, const Case& parameters, const Case& options,
         CaseRecord& record);

  // Whether any input differs from set to set.
  bool vary() const;
  // Sets with the same content have the same number here.
  InputSet distinct(InputSet set) const { return vary() ? set : 0; }

  // The host's share of a set's first `load`, for a caller that is about to hold the stream.
  void generate(InputSet set);
  // Refills the inputs that vary. Those on the GPU are refilled in stream order.
  void load(InputSet set);
  // Refills the `inout` buffers likewise.
  void restore_inouts(InputSet set);
  // Writes an input as the set has it before the variant touches it.
  void write_original(const Buffer& input, InputSet set, Region to);

  bool is_rewritten(const Buffer& input) const;
  // The reference completed this input, so it stays as it is now.
  void keep_rewritten(const Buffer& input);
  Digest rewritten_digest() const;

  // Runs the variant's `prepare`, during which constants may change.
  void prepare_variant();
  bool was_repacked(const Buffer& input) const;
  // An input that the variant has changed since it was loaded, or null.
  const Buffer* changed_input();

 private:
  struct Stored {
    Allocation allocation;
    Region region{};
  };
  struct Source {
    Buffer* buffer;
    std::size_t index;  // among all buffers
    bool is_constant;
    bool is_given = false, was_repacked = false;
    std::map<InputSet, Stored> stored{};  // what no seed gives again
    std::map<InputSet, Digest> digests{};
  };

  const Source& source_of(const Buffer& input) const;
  InputSet set_for(const Source& source, InputSet set) const {
    return source.is_constant ? 0 : set;
  }
  std::uint64_t seed(const std::string& name, InputSet set) const;
  void take_given(Source& source, const Case& options);
  void store(Source& source, InputSet set, Allocation content);
  void write(const Source& source, InputSet set, Region to, cudaStream_t stream) const;

  const Workspace& workspace_;
  const Case& parameters_;
  CaseRecord& record_;
  std::vector<Source> sources_;
  std::map<InputSet, bool> is_generated_;
  InputSet loaded_ = 0;
};

}  // namespace ladder
