// C = A B' in fp16, summed in fp32. A is m by k, B is n by k like a linear layer's weights, and all
// three are row-major.
#pragma once

#include <cuda_fp16.h>

#include "harness/variant.hpp"
#ifndef LADDER_EMULATION
#include "hgemm/cublas.hpp"
#endif

struct Hgemm : ladder::Problem {
  const int m = parameters.integer("m"), n = parameters.integer("n"), k = parameters.integer("k");
  const ladder::Input<half> a = input<half>("a", {m, k});
  const ladder::Input<half> b = input<half>("b", {n, k});
  const ladder::Output<half> c = output<half>("c", {m, n});  // the default tolerance

  Hgemm() {
    if (n % 8 || k % 8) throw ladder::InvalidCase("n and k must be multiples of 8 (16 bytes)");
    if ((a.size() | b.size() | c.size()) >> 30) {
      throw ladder::InvalidCase("a matrix is too large for int indices");
    }
  }

  void reference() override {
#ifdef LADDER_EMULATION
    const std::vector<float> left(a.host(), a.host() + a.size());
    const std::vector<float> right(b.host(), b.host() + b.size());
    for (int row = 0; row < m; ++row) {
      for (int column = 0; column < n; ++column) {
        double sum = 0;
        for (int i = 0; i < k; ++i) sum += double{left[row * k + i]} * right[column * k + i];
        c.host()[row * n + column] = sum;
      }
    }
#else
    cublas_multiply(a.device(), b.device(), c.device(), m, n, k, nullptr);
#endif
  }
  ladder::Work work() const override { return {2.0 * m * n * k, "FLOP"}; }
  std::vector<ladder::Demand> demands() const override { return {{"tensor-fp16", work().amount}}; }
};
