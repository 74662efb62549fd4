// Adds a constant to every byte.
#pragma once

#include "harness/variant.hpp"

namespace toy {

using Byte = std::uint8_t;

class Problem : public ladder::Problem {
 public:
  void reference() final {
    for (std::size_t i = 0; i < size; ++i) sums.host()[i] = terms.host()[i] + amount;
  }
  ladder::Work work() const final { return {static_cast<double>(size), "B"}; }

 protected:
  const std::size_t size = parameters.integer("size");
  const Byte amount = parameters.integer("amount");
  const ladder::Input<Byte> terms = input<Byte>("terms", size);
  const ladder::Output<Byte> sums = output<Byte>("sums", size);
};

}  // namespace toy
