// What the micro-benchmarks share. Each is verified like any variant, so none can be optimised
// away.
#pragma once

#include "harness/variant.hpp"

namespace ceilings {

class Probe : public ladder::Variant<ladder::Problem> {
 protected:
  const std::size_t size = parameters.integer("size");
};

// A probe whose work is `size` bytes.
class ByteProbe : public Probe {
 public:
  ByteProbe() {
    if (size % 16 != 0) throw ladder::InvalidCase("size must be a multiple of 16 bytes");
  }

  ladder::Work work() const override { return {static_cast<double>(size), "B"}; }
};

}  // namespace ceilings
