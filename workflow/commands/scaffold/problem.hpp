#pragma once
#include "harness/variant.hpp"

struct Transpose : ladder::Problem {
  const std::size_t n = parameters.integer("n");
  const ladder::Input<float> in = input<float>("in", (n * n));
  const ladder::Output<float> out = output<float>("out", (n * n));

  void reference() override {
    for (std::size_t i = 0; i < n * n; ++i) out.host()[i] = in.host()[i % n * n + i / n];
  }
  ladder::Work work() const override { return {4.0 * n * n, "B"}; }
  std::vector<ladder::Demand> demands() const override { return {{"copy", work().amount}}; }
};
