// Counts how often each value occurs among `size` bytes.
#pragma once

#include <array>
#include <mutex>

#include "harness/threads.hpp"
#include "harness/variant.hpp"

constexpr int kBins = 256;

struct Histogram : ladder::Problem {
  const std::size_t size = parameters.integer("size");
  const ladder::Input<std::uint8_t> values = input<std::uint8_t>("values", size);
  // Kernels add into the bins, which the harness clears before each call, outside the timer.
  const ladder::Output<unsigned> bins = zeroed<unsigned>("bins", kBins);

  Histogram() {
    if (size >> 32) throw ladder::InvalidCase("a bin could overflow its 32 bits");
  }

  // Skewed data is like a picture with a flat background, whose value changes with the seed.
  void generate(std::uint64_t seed) override {
    if (parameters.text("data") == "uniform") return;
    std::uint8_t* const bytes = values.writable();
    const std::uint8_t background = ladder::random_word(seed, size);
    ladder::in_parallel(size, kGrain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        bytes[i] = ladder::random_word(~seed, i) < UINT64_MAX / 10 ? bytes[i] : background;
      }
    });
  }

  void reference() override {
    const std::uint8_t* const bytes = values.host();
    std::mutex adding;
    ladder::in_parallel(size, kGrain, [&](std::size_t begin, std::size_t end) {
      std::array<unsigned, kBins> counts{};
      for (std::size_t i = begin; i < end; ++i) ++counts[bytes[i]];
      const std::lock_guard lock(adding);
      for (int bin = 0; bin < kBins; ++bin) bins.host()[bin] += counts[bin];
    });
  }

  ladder::Work work() const override { return {static_cast<double>(size), "B"}; }
  std::vector<ladder::Demand> demands() const override { return {{"read", work().amount}}; }

  static constexpr std::size_t kGrain = 1 << 16;  // bytes that are worth waking a core for
};
