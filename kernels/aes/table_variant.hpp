// The host side of a T-table step.
#pragma once

#include "aes/problem.hpp"

namespace aes {

// `kSharedBytes` is the dynamic shared memory of the step's thread blocks.
template <std::size_t kSharedBytes>
class TableVariant : public ladder::Variant<Problem> {
 public:
  std::string skip() const override {
    if (kSharedBytes <= ladder::max_shared_bytes_per_block()) return "";
    return "needs " + std::to_string(kSharedBytes >> 10) + " KiB of shared memory for one block";
  }

 protected:
  // `use` gets the mode and the number of rounds as compile-time constants.
  template <class Use>
  void with_mode_and_rounds(Use use) const {
    aes::with_mode_and_rounds(mode, job().keys.rounds, use);
  }
};

}  // namespace aes
