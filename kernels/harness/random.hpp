// Seeded inputs. A word depends only on its index, so host and device fill in parallel and agree.
#pragma once

#include "harness/element.hpp"

namespace ladder {

// SplitMix64 (Steele, Lea and Flood, 2014).
LADDER_ANYWHERE std::uint64_t random_word(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t z = seed + (index + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

// Turns each field of a random word into a narrow float: uniform in [-1, 1), then rounded.
template <Element kElement>
LADDER_ANYWHERE std::uint64_t narrow_floats(std::uint64_t word) {
  constexpr int kBits = format_of(kElement).bits();
  std::uint64_t codes = 0;
  for (int at = 0; at < 64; at += kBits) {
    const std::int32_t field = static_cast<std::uint32_t>(word >> at) << (32 - kBits);
    codes |= std::uint64_t{narrowed(field * 0x1p-31f, format_of(kElement))} << at;
  }
  return codes;
}

// Writes the `index`th eight bytes of an input: random bits, or numbers uniform in [-1, 1).
LADDER_ANYWHERE void fill_word(std::uint8_t* data, std::size_t bytes, std::size_t index,
                               std::uint64_t seed, Element element) {
  std::uint64_t word = random_word(seed, index);
  if (element == Element::Float) {
    const float pair[] = {(static_cast<std::int32_t>(word) >> 8) * 0x1p-23f,
                          (static_cast<std::int32_t>(word >> 32) >> 8) * 0x1p-23f};
    memcpy(&word, pair, sizeof word);
  } else if (element == Element::Double) {
    const double number = (static_cast<std::int64_t>(word) >> 11) * 0x1p-52;
    memcpy(&word, &number, sizeof word);
  } else if (element != Element::Bits) {
    word = element == Element::Half       ? narrow_floats<Element::Half>(word)
           : element == Element::BFloat16 ? narrow_floats<Element::BFloat16>(word)
           : element == Element::Fp8E4M3  ? narrow_floats<Element::Fp8E4M3>(word)
           : element == Element::Fp8E5M2  ? narrow_floats<Element::Fp8E5M2>(word)
                                          : word & 0x0101010101010101;
  }
  if (index < bytes / 8) {
    reinterpret_cast<std::uint64_t*>(data)[index] = word;
  } else {
    for (std::size_t i = index * 8; i < bytes; ++i, word >>= 8) data[i] = word & 0xff;
  }
}

}  // namespace ladder
