#include "harness/mismatch.hpp"

#include <cmath>
#include <cstdio>

#include "harness/error_pattern.hpp"

namespace ladder {
namespace {

std::string coordinates(const Buffer& output, std::size_t index) {
  std::string text;
  for (std::size_t axis = output.shape.size(); axis-- > 0; index /= output.shape[axis]) {
    text = std::to_string(index % output.shape[axis]) + (text.empty() ? "" : ", ") + text;
  }
  return output.name + '[' + text + ']';
}

// A long double holds every 64-bit integer exactly.
long double integer_at(const std::uint8_t* element, const Buffer& output) {
  const int unused = 64 - 8 * output.element_bytes;
  std::uint64_t bits = 0;
  memcpy(&bits, element, output.element_bytes);
  if (output.integer == Integer::Unsigned) return bits;
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

std::string values_text(const Checker& checker, std::size_t index, const std::uint8_t* got) {
  const Buffer& output = checker.output();
  const std::uint8_t* expected = checker.expected() + index * output.element_bytes;
  char text[200];
  if (is_floating(output.element)) {
    double value, wanted;
    widen(got, output.element, 1, &value);
    widen(expected, output.element, 1, &wanted);
    const int digits = output.element == Element::Double ? 17 : output.element_bytes > 2 ? 9 : 5;
    const int length =
        std::snprintf(text, sizeof text, " is %.*g, expected %.*g", digits,
                      std::isnan(value) ? NAN : value, digits, std::isnan(wanted) ? NAN : wanted);
    if (!std::isfinite(value) || !std::isfinite(wanted)) return text;
    std::snprintf(text + length, sizeof text - length, " (absolute error %.3g, relative %.3g)",
                  std::abs(value - wanted), std::abs(value / wanted - 1));
  } else if (output.element_bytes == 1 && output.integer != Integer::Signed) {
    std::snprintf(text, sizeof text, " is 0x%02x, expected 0x%02x", *got, *expected);
  } else if (output.integer != Integer::None) {
    const long double value = integer_at(got, output), wanted = integer_at(expected, output);
    std::snprintf(text, sizeof text,
                  " is %.0Lf, expected %.0Lf (absolute error %.0Lf, relative %.3Lg)", value, wanted,
                  std::abs(value - wanted), std::abs(value / wanted - 1));
  } else {
    std::size_t byte = 0;
    while (got[byte] == expected[byte]) ++byte;
    std::snprintf(text, sizeof text, " has 0x%02x in byte %zu, expected 0x%02x", got[byte], byte,
                  expected[byte]);
  }
  return text;
}

// The errors of a floating-point output as a whole, which tell rounding from a fault.
class ErrorSize {
 public:
  void add(const std::uint8_t* got, const std::uint8_t* expected, Element element,
           std::size_t count) {
    double values[Checker::kBlock], wanted[Checker::kBlock];
    widen(got, element, count, values);
    widen(expected, element, count, wanted);
    for (std::size_t i = 0; i < count; ++i) {
      if (!std::isfinite(wanted[i])) continue;
      const double error = std::isfinite(values[i]) ? std::abs(values[i] - wanted[i]) : INFINITY;
      errors_ += error * error;
      values_ += wanted[i] * wanted[i];
      worst_ = std::fmax(worst_, error);
      largest_ = std::fmax(largest_, std::abs(wanted[i]));
    }
  }

  // TF32 keeps 10 bits of each factor. A product is off by 3e-4 if they are rounded, and by 8e-4 if
  // they are cut, and no element is far worse than the others.
  bool is_like_tf32() const {
    return overall() > 1e-4 && overall() < 1.3e-3 && worst_ < 3e-3 * largest_;
  }
  bool is_like_rounding() const { return overall() < 1e-5; }

 private:
  double overall() const { return std::sqrt(errors_ / values_); }

  double errors_ = 0, values_ = 0, worst_ = 0, largest_ = 0;
};

std::string likely_cause(const Buffer& output, const ErrorSize& size) {
  if (output.element == Element::Float && size.is_like_tf32()) {
    return ". The errors are of TF32's size: turn TF32 off, or state a tolerance that allows it";
  }
  if (is_floating(output.element) && !has_tolerance(output) && size.is_like_rounding()) {
    return ". The errors are of rounding's size, and " + output.name +
           " is compared exactly: give it ladder::default_tolerance()";
  }
  return "";
}

}  // namespace

Mismatch describe_mismatch(const Checker& checker, std::uint8_t poison) {
  const Buffer& output = checker.output();
  const std::size_t size = output.element_bytes;
  ErrorPattern pattern(output.shape);
  ErrorSize error_size;
  Mismatch mismatch{"", output.role == BufferRole::Output};
  for_each_chunk(data_of(output), size, [&](Region chunk, std::size_t offset) {
    double shares[Checker::kBlock];
    for (std::size_t at = 0; at < chunk.bytes; at += Checker::kBlock * size) {
      const std::size_t first = (offset + at) / size, rest = (chunk.bytes - at) / size;
      const std::size_t count = rest < Checker::kBlock ? rest : Checker::kBlock;
      const std::uint8_t* expected = checker.expected() + offset + at;
      if (is_floating(output.element))
        error_size.add(chunk.data + at, expected, output.element, count);
      if (memcmp(chunk.data + at, expected, count * size) == 0) continue;
      checker.error_shares(chunk.data + at, first, count, shares);
      for (std::size_t i = 0; i < count; ++i) {
        if (shares[i] <= 1) continue;
        std::uint8_t* got = chunk.data + at + i * size;
        if (pattern.count() == 0) {
          mismatch.text = coordinates(output, first + i) + values_text(checker, first + i, got);
        }
        pattern.add(first + i);
        mismatch.is_unwritten = mismatch.is_unwritten && holds_only({got, size}, poison);
      }
    }
  });
  if (pattern.count() == 0) return {};
  mismatch.text += "; " + std::to_string(pattern.count()) + " of " +
                   std::to_string(output.count()) +
                   (pattern.count() == 1 ? " elements is wrong" : " elements are wrong");
  if (const std::string where = pattern.text(); !where.empty()) mismatch.text += ": " + where;
  mismatch.text += likely_cause(output, error_size);
  return mismatch;
}

}  // namespace ladder
