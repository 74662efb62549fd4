// Conversions between double and the binary floating-point formats of 16 and 8 bits.
#pragma once

#include <cstdint>

#include "float_functions.hpp"

namespace ladder::emulation {

enum class Rounding { Nearest, TowardZero, Down, Up };

// Without infinity, as in E4M3, the highest exponent holds numbers too, and only all ones is NaN.
template <int kExponentBits, int kMantissaBits, bool kHasInfinity = true>
struct FloatFormat {
  static constexpr unsigned kSign = 1u << (kExponentBits + kMantissaBits);
  static constexpr unsigned kNan = kSign - 1;
  static constexpr unsigned kLargest = kHasInfinity ? kSign - (1u << kMantissaBits) - 1 : kNan - 1;
  static constexpr int kLeastExponent = 2 - (1 << (kExponentBits - 1));

  static float decode(unsigned bits) {
    const unsigned magnitude = bits & ~kSign, field = magnitude >> kMantissaBits;
    float value;
    if (magnitude > kLargest) {
      value = kHasInfinity && magnitude == kLargest + 1 ? INFINITY : NAN;
    } else if (field == 0) {
      value = ldexpf(magnitude, kLeastExponent - kMantissaBits);
    } else {
      value = same_bits<float>((magnitude << (23 - kMantissaBits)) +
                               (unsigned{126 + kLeastExponent} << 23));
    }
    return bits & kSign ? -value : value;
  }

  static unsigned encode(double value, Rounding rounding = Rounding::Nearest,
                         bool saturates = false) {
    if (value != value) return kNan;
    const auto bits = same_bits<std::uint64_t>(value);
    const bool negative = bits >> 63;
    const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023;
    const std::uint64_t hidden = std::uint64_t{exponent > -1023} << 52;
    const std::uint64_t mantissa = (bits << 12 >> 12) | hidden;

    const int kept_exponent = exponent < kLeastExponent ? kLeastExponent : exponent;
    const int dropped_bits = 52 - kMantissaBits + kept_exponent - exponent;
    const int shift = dropped_bits < 63 ? dropped_bits : 63;
    const std::uint64_t kept = mantissa >> shift, dropped = mantissa - (kept << shift);
    const std::uint64_t tie = std::uint64_t{1} << (shift - 1);
    const bool nearest = rounding == Rounding::Nearest;
    const bool away = rounding == (negative ? Rounding::Down : Rounding::Up);
    const bool rounds_up = nearest ? dropped + (kept & 1) > tie : away && dropped != 0;

    // The hidden bit, and any carry out of the mantissa, add to the exponent's field.
    unsigned magnitude = ((kept_exponent - kLeastExponent) << kMantissaBits) + kept + rounds_up;
    if (magnitude > kLargest) {
      magnitude = kLargest + (!saturates && (nearest || away || exponent == 1024));
    }
    return (negative ? kSign : 0) | magnitude;
  }
};

}  // namespace ladder::emulation
