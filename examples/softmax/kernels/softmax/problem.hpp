// y = softmax(x) for each row of a row-major bf16 matrix.
#pragma once

#include <cuda_bf16.h>

#include <algorithm>
#include <cmath>

#include "harness/threads.hpp"
#include "harness/variant.hpp"

using bf16 = __nv_bfloat16;

struct Softmax : ladder::Problem {
  const int rows = parameters.integer("rows"), columns = parameters.integer("columns");
  const ladder::Input<bf16> x = input<bf16>("x", {rows, columns});
  const ladder::Output<bf16> y = output<bf16>("y", {rows, columns});  // the default tolerance

  // Logits in [-4, 4). Every eighth row lies around 100, where exp overflows unless the row's
  // maximum is subtracted first.
  void generate(std::uint64_t) override {
    bf16* const logits = x.writable();
    ladder::in_parallel(rows, 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        const float offset = row % 8 == 1 ? 100 : 0;
        for (std::size_t i = row * columns; i < (row + 1) * columns; ++i) {
          logits[i] = 4 * float{logits[i]} + offset;
        }
      }
    });
  }

  void reference() override {
    ladder::in_parallel(rows, 16, [&](std::size_t begin, std::size_t end) {
      std::vector<double> terms(columns);
      for (std::size_t row = begin; row < end; ++row) {
        const bf16* const in = x.host() + row * columns;
        bf16* const out = y.host() + row * columns;
        for (int i = 0; i < columns; ++i) terms[i] = float{in[i]};
        const double highest = *std::max_element(terms.begin(), terms.end());
        double sum = 0;
        for (double& term : terms) sum += term = std::exp(term - highest);
        for (int i = 0; i < columns; ++i) out[i] = static_cast<float>(terms[i] / sum);
      }
    });
  }

  // The rate counts bytes read and written, as is usual for softmax. The copy ceiling counts each
  // byte once.
  ladder::Work work() const override { return {2.0 * sizeof(bf16) * x.size(), "B"}; }
  std::vector<ladder::Demand> demands() const override { return {{"copy", work().amount / 2}}; }
};
