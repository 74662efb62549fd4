// Small problems, and a way for one program to hold many variants.
#pragma once

#include <cstdio>

#include "harness/variant.hpp"

namespace gate {

LADDER_ANYWHERE unsigned mixed(unsigned x, int rounds) {
  for (int i = 0; i < rounds; ++i) x = (x ^ x >> 15) * 0x2c1b3c6d + 1;
  return x;
}

struct Base : ladder::Problem {
  const std::string kind = parameters.text("kind");
  const std::size_t n = parameters.integer("n");
  const int rounds = parameters.has("rounds") ? parameters.integer("rounds") : 2;

  ladder::Work work() const override { return {4.0 * n, "B"}; }
};

struct Mix : Base {
  const ladder::Input<unsigned> in =
      kind == "constant" ? constant<unsigned>("in", n) : input<unsigned>("in", n);
  const ladder::Output<unsigned> out = output<unsigned>("out", n);

  void reference() override {
    if (parameters.has("count_in")) {
      std::FILE* file = std::fopen(parameters.text("count_in").c_str(), "a");
      std::fputc('.', file);
      std::fclose(file);
    }
    for (std::size_t i = 0; i < n; ++i) out.host()[i] = mixed(in.host()[i], rounds);
  }
};

template <class V>
std::unique_ptr<ladder::Runnable> make() {
  return std::make_unique<V>();
}

inline bool kind_starts(const std::string& prefix) {
  return ladder::Problem::next_case->text("kind").compare(0, prefix.size(), prefix) == 0;
}

}  // namespace gate
