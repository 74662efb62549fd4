// Advances many linear congruential generators by the same number of steps.
#pragma once

#include "harness/variant.hpp"

struct Lcg : ladder::Problem {
  const unsigned n = parameters.integer("n"), steps = parameters.integer("steps");
  const unsigned multiplier = parameters.integer("multiplier");
  const ladder::Input<unsigned> seeds = input<unsigned>("seeds", n);
  const ladder::Output<unsigned> states = output<unsigned>("states", n);

  // All the steps together are one affine map.
  void reference() override {
    unsigned factor = 1, term = 0;
    for (unsigned i = 0; i < steps; ++i) factor *= multiplier, term = term * multiplier + 1;
    for (unsigned i = 0; i < n; ++i) states.host()[i] = seeds.host()[i] * factor + term;
  }
  ladder::Work work() const override { return {1.0 * n * steps, "step"}; }
};
