#include "harness/element.hpp"

#include <cmath>
#include <stdexcept>
#include <vector>

namespace ladder {
namespace {

constexpr struct {
  const char* name;
  ElementType type;
} kNamedTypes[] = {
    {"bool", element_type<bool>()},
    {"int8", element_type<std::int8_t>()},
    {"uint8", element_type<std::uint8_t>()},
    {"int16", element_type<std::int16_t>()},
    {"uint16", element_type<std::uint16_t>()},
    {"int32", element_type<std::int32_t>()},
    {"uint32", element_type<std::uint32_t>()},
    {"int64", element_type<std::int64_t>()},
    {"uint64", element_type<std::uint64_t>()},
    {"float8_e4m3fn", {Element::Fp8E4M3, 1}},
    {"float8_e5m2", {Element::Fp8E5M2, 1}},
    {"float16", {Element::Half, 2}},
    {"bfloat16", {Element::BFloat16, 2}},
    {"float32", element_type<float>()},
    {"float64", element_type<double>()},
};

float value_of(std::uint32_t code, FloatFormat format) {
  const std::uint32_t one = 1u << format.fraction_bits, fraction = code % one;
  const int highest = (1 << format.exponent_bits) - 1, exponent = code / one & highest;
  const float sign = code >> (format.bits() - 1) ? -1 : 1;
  if (exponent == highest && format.has_infinity()) return fraction ? NAN : sign * INFINITY;
  if (exponent == highest && fraction == one - 1) return NAN;
  const int scale = (exponent ? exponent : 1) - format.bias() - format.fraction_bits;
  return sign * std::ldexp(static_cast<float>(fraction + (exponent ? one : 0)), scale);
}

std::vector<float> all_values(FloatFormat format) {
  std::vector<float> values(1 << format.bits());
  for (std::uint32_t code = 0; code < values.size(); ++code) values[code] = value_of(code, format);
  return values;
}

template <Element kElement, class Code>
void look_up(const std::uint8_t* elements, std::size_t count, double* numbers) {
  static const std::vector<float> values = all_values(format_of(kElement));
  const Code* codes = reinterpret_cast<const Code*>(elements);
  for (std::size_t i = 0; i < count; ++i) numbers[i] = values[codes[i]];
}

}  // namespace

ElementType element_type(const std::string& name) {
  for (const auto& named : kNamedTypes) {
    if (name == named.name) return named.type;
  }
  throw std::runtime_error("a buffer cannot have the type " + name +
                           ": use bool, an integer or a real floating-point type");
}

std::string type_name(ElementType type) {
  for (const auto& [name, named] : kNamedTypes) {
    if (named.element == type.element && named.bytes == type.bytes && named.integer == type.integer)
      return name;
  }
  return "";
}

void widen(const std::uint8_t* elements, Element element, std::size_t count, double* numbers) {
  switch (element) {
    case Element::Half:
      return look_up<Element::Half, std::uint16_t>(elements, count, numbers);
    case Element::BFloat16:
      return look_up<Element::BFloat16, std::uint16_t>(elements, count, numbers);
    case Element::Fp8E4M3:
      return look_up<Element::Fp8E4M3, std::uint8_t>(elements, count, numbers);
    case Element::Fp8E5M2:
      return look_up<Element::Fp8E5M2, std::uint8_t>(elements, count, numbers);
    case Element::Double:
      memcpy(numbers, elements, count * sizeof(double));
      return;
    default:
      const float* floats = reinterpret_cast<const float*>(elements);
      for (std::size_t i = 0; i < count; ++i) numbers[i] = floats[i];
  }
}

}  // namespace ladder
