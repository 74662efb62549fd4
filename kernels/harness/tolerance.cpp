#include "harness/tolerance.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "harness/random.hpp"
#include "harness/threads.hpp"

namespace ladder {
namespace {

// allowed = relative * |expected| + of_magnitude * (the typical magnitude) + underflow
struct DefaultTolerance {
  double relative, of_magnitude, underflow;
};

// A sum of 2^16 floats, in any order, is off by up to about 2^-14 of the typical sum, however small
// it happens to be itself. TF32 is off by 2^-12 on average, and must fail. The 16-bit types get two
// units in the last place, and room for intermediate values of their own precision; fp8 gets one.
DefaultTolerance default_for(Element element) {
  switch (element) {
    case Element::Half:
      return {0x1p-9, 0x1p-9, 0x1p-23};
    case Element::BFloat16:
      return {0x1p-6, 0x1p-6, 0x1p-126};
    case Element::Fp8E4M3:
      return {0x1p-3, 0x1p-6, 0x1p-9};
    case Element::Fp8E5M2:
      return {0x1p-2, 0x1p-6, 0x1p-16};
    case Element::Double:
      return {0x1p-40, 0x1p-41, 0x1p-1022};
    default:
      return {0x1p-12, 0x1p-13, 0x1p-126};
  }
}

// Of `samples` elements drawn at random, or of all if there are no more.
std::vector<double> magnitudes(const std::uint8_t* elements, ElementType type, std::size_t count,
                               std::size_t samples) {
  std::vector<double> found;
  for (std::size_t i = 0; i < std::min(count, samples); ++i) {
    const std::size_t index = count <= samples ? i : random_word(count, i) % count;
    double value;
    widen(elements + index * type.bytes, type.element, 1, &value);
    if (value != 0 && std::isfinite(value)) found.push_back(std::abs(value));
  }
  return found;
}

double upper_quartile(std::vector<double> values) {
  if (values.empty()) return 0;
  const std::size_t above = values.size() < kFewElements ? 0 : values.size() / 4;
  const auto quartile = values.end() - 1 - above;
  std::nth_element(values.begin(), quartile, values.end());
  return *quartile;
}

}  // namespace

bool has_tolerance(const Buffer& output) {
  const Tolerance& given = output.tolerance;
  return output.is_output && is_floating(output.element) &&
         (given.is_default || given.absolute > 0 || given.relative > 0);
}

double typical_magnitude(const std::uint8_t* elements, ElementType type, std::size_t count) {
  constexpr std::size_t kSamples = 4096;
  std::vector<double> found = magnitudes(elements, type, count, kSamples);
  if (found.size() < kFewElements) found = magnitudes(elements, type, count, count);
  return upper_quartile(std::move(found));
}

Checker::Checker(const Buffer& output, const std::uint8_t* expected, double least_magnitude)
    : output_(output),
      expected_(expected),
      relative_(output.tolerance.relative),
      row_length_(SIZE_MAX),
      absolute_{output.tolerance.absolute} {
  if (!output.tolerance.is_default || !is_floating(output.element)) return;
  const DefaultTolerance rule = default_for(output.element);
  const double overall =
      std::max(least_magnitude, typical_magnitude(expected, output.type(), output.count()));
  relative_ = rule.relative;
  absolute_ = {rule.of_magnitude * overall + rule.underflow};
  if (output.shape.size() < 2 || output.shape.back() < kFewElements) return;

  // A row of larger values, such as the first of a causal attention, has larger errors.
  constexpr std::size_t kSamples = 32, kGrain = 1024;
  row_length_ = output.shape.back();
  absolute_.resize(output.count() / row_length_);
  in_parallel(absolute_.size(), kGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      const std::uint8_t* start = expected + row * row_length_ * output.element_bytes;
      const double own = upper_quartile(magnitudes(start, output.type(), row_length_, kSamples));
      absolute_[row] = rule.of_magnitude * std::max(own, overall) + rule.underflow;
    }
  });
}

double Checker::allowed_error(std::size_t index, double expected) const {
  return absolute_[index / row_length_] + relative_ * std::abs(expected);
}

void Checker::error_shares(const std::uint8_t* got, std::size_t first, std::size_t count,
                           double* shares) const {
  const std::size_t size = output_.element_bytes;
  const std::uint8_t* expected = expected_ + first * size;
  if (!is_floating(output_.element)) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t at = i * size;
      const bool is_same = got[at] == expected[at] && !memcmp(got + at, expected + at, size);
      shares[i] = is_same ? 0 : INFINITY;
    }
    return;
  }
  double values[kBlock], wanted[kBlock];
  widen(got, output_.element, count, values);
  widen(expected, output_.element, count, wanted);
  for (std::size_t i = 0; i < count; ++i) {
    if (values[i] == wanted[i] || (std::isnan(values[i]) && std::isnan(wanted[i]))) {
      shares[i] = 0;
    } else if (std::isfinite(values[i]) && std::isfinite(wanted[i])) {
      shares[i] = std::abs(values[i] - wanted[i]) / std::abs(allowed_error(first + i, wanted[i]));
    } else {
      shares[i] = INFINITY;
    }
  }
}

double Checker::worst_share(Region got) const {
  constexpr std::size_t kGrain = 64 * kBlock;
  const std::size_t size = output_.element_bytes;
  const std::vector<std::uint8_t> zeros(got.data ? 0 : kBlock * size);
  double worst = 0;
  std::mutex mutex;
  std::atomic<bool> has_failed{false};
  const auto scan = [&](Region chunk, std::size_t offset) {
    in_parallel(chunk.bytes / size, kGrain, [&](std::size_t begin, std::size_t end) {
      double shares[kBlock], own_worst = 0;
      for (; begin < end && !has_failed; begin += kBlock) {
        const std::size_t count = std::min(kBlock, end - begin), first = offset / size + begin;
        const std::uint8_t* block = got.data ? chunk.data + begin * size : zeros.data();
        if (memcmp(block, expected_ + first * size, count * size) == 0) continue;
        error_shares(block, first, count, shares);
        for (std::size_t i = 0; i < count; ++i) {
          if (!(shares[i] <= own_worst)) own_worst = std::isnan(shares[i]) ? INFINITY : shares[i];
        }
        if (own_worst > 1) has_failed = true;
      }
      const std::lock_guard lock(mutex);
      worst = std::max(worst, own_worst);
    });
  };
  got.data ? for_each_chunk(got, size, scan) : scan(got, 0);
  return worst;
}

}  // namespace ladder
