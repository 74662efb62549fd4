// How far each element of an output may be from its expected value, and how far it is.
#pragma once

#include "harness/region.hpp"

namespace ladder {

// An output with fewer elements says too little about the size of its values.
constexpr std::size_t kFewElements = 16;

bool has_tolerance(const Buffer& output);

// The size of the values: the upper quartile of those that are finite and not zero, or the largest
// of a few. Unlike a mean, it is not set by outliers.
double typical_magnitude(const std::uint8_t* elements, ElementType type, std::size_t count);

// One output's expected content, with the error that each element is allowed.
class Checker {
 public:
  static constexpr std::size_t kBlock = 1024;

  // The default tolerance takes the values to be at least of the size `least_magnitude`.
  Checker(const Buffer& output, const std::uint8_t* expected, double least_magnitude = 0);

  const Buffer& output() const { return output_; }
  const std::uint8_t* expected() const { return expected_; }
  double allowed_error(std::size_t index, double expected) const;

  // The error over the allowed one, of at most kBlock elements from `first` on. Up to 1 passes.
  // Where a value must match exactly, as integers, infinities and NaN must, it is 0 or infinity.
  void error_shares(const std::uint8_t* got, std::size_t first, std::size_t count,
                    double* shares) const;
  // The largest share, or any above 1. Null data stands for zeros.
  double worst_share(Region got) const;

 private:
  const Buffer& output_;
  const std::uint8_t* expected_;
  double relative_;
  std::size_t row_length_;
  std::vector<double> absolute_;  // for each row
};

}  // namespace ladder
