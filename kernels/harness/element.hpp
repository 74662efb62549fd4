// The types of a buffer's elements, known at run time, and the floats narrower than 32 bits.
#pragma once

#include <cstring>
#include <string>
#include <type_traits>

#include "harness/cuda.hpp"

// Their headers are slow to compile, so a problem that uses one includes it.
struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;

namespace ladder {

// Integers and structs are Bits.
enum class Element { Bits, Float, Double, Half, BFloat16, Fp8E4M3, Fp8E5M2, Bool };

enum class Integer { None, Signed, Unsigned };

struct ElementType {
  Element element;
  std::size_t bytes;
  Integer integer = Integer::None;
};

template <class T>
constexpr ElementType element_type() {
  if (std::is_same_v<T, float>) return {Element::Float, 4};
  if (std::is_same_v<T, double>) return {Element::Double, 8};
  if (std::is_same_v<T, __half>) return {Element::Half, 2};
  if (std::is_same_v<T, __nv_bfloat16>) return {Element::BFloat16, 2};
  if (std::is_same_v<T, __nv_fp8_e4m3>) return {Element::Fp8E4M3, 1};
  if (std::is_same_v<T, __nv_fp8_e5m2>) return {Element::Fp8E5M2, 1};
  if (std::is_same_v<T, bool>) return {Element::Bool, 1};
  if (!std::is_integral_v<T> || sizeof(T) > 8) return {Element::Bits, sizeof(T)};
  return {Element::Bits, sizeof(T), std::is_signed_v<T> ? Integer::Signed : Integer::Unsigned};
}

// By PyTorch's name, such as "int32", "bfloat16" or "float8_e4m3fn". Throws on any other.
ElementType element_type(const std::string& name);
// That name, or "" for a struct.
std::string type_name(ElementType type);

LADDER_ANYWHERE constexpr bool is_floating(Element element) {
  return element != Element::Bits && element != Element::Bool;
}

LADDER_ANYWHERE constexpr bool is_narrow_float(Element element) {
  return is_floating(element) && element != Element::Float && element != Element::Double;
}

struct FloatFormat {
  int exponent_bits, fraction_bits;

  LADDER_ANYWHERE constexpr int bits() const { return 1 + exponent_bits + fraction_bits; }
  LADDER_ANYWHERE constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  // E4M3 spends its highest exponent on numbers, and keeps one code for NaN.
  LADDER_ANYWHERE constexpr bool has_infinity() const { return exponent_bits != 4; }
};

LADDER_ANYWHERE constexpr FloatFormat format_of(Element element) {
  if (element == Element::Half) return {5, 10};
  if (element == Element::BFloat16) return {8, 7};
  if (element == Element::Fp8E4M3) return {4, 3};
  if (element == Element::Fp8E5M2) return {5, 2};
  return element == Element::Float ? FloatFormat{8, 23} : FloatFormat{11, 52};
}

// The code of the nearest narrow float, ties to even. Without an infinity, overflow saturates.
LADDER_ANYWHERE std::uint32_t narrowed(float number, FloatFormat format) {
  std::uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  const std::uint32_t sign = bits >> 31 << (format.bits() - 1);
  const std::uint32_t nan = (1u << (format.bits() - 1)) - 1;
  bits &= 0x7fffffff;
  if (bits > 0x7f800000) return nan;

  const int exponent = static_cast<int>(bits >> 23) - 127 + format.bias();
  int dropped = 23 - format.fraction_bits;
  if (exponent > 0 || format.bias() == 127) {
    bits -= static_cast<std::uint32_t>(127 - format.bias()) << 23;
  } else {  // subnormal, so the leading one becomes part of the fraction
    bits = (bits & 0x7fffff) | 0x800000;
    dropped += 1 - exponent;
    if (dropped > 24) return sign;
  }
  const std::uint32_t code = (bits + (1u << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
  const std::uint32_t highest =
      format.has_infinity() ? nan >> format.fraction_bits << format.fraction_bits : nan - 1;
  return sign | (code < highest ? code : highest);
}

// Reads `count` floating-point elements.
void widen(const std::uint8_t* elements, Element element, std::size_t count, double* numbers);

}  // namespace ladder
