#include "harness/npy.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace ladder {
namespace {

// NumPy's own reader stops at 10,000.
constexpr std::size_t kMostHeaderBytes = 65535;

using Extents = std::vector<std::size_t>;

struct Header {
  std::string descr;  // such as <f4
  bool fortran_order;
  Extents shape;
};

std::string shape_text(const Extents& shape) {
  std::string text;
  for (const std::size_t extent : shape)
    text += (text.empty() ? "" : ", ") + std::to_string(extent);
  return '(' + text + (shape.size() == 1 ? ",)" : ")");
}

// What follows a key in the header's Python dictionary.
const char* value_of(const std::string& dictionary, const std::string& key) {
  std::size_t at = dictionary.find(key);
  if (at != std::string::npos) at = dictionary.find_first_not_of("'\": ", at + key.size());
  if (at == std::string::npos) throw std::runtime_error("is damaged: save it again");
  return dictionary.c_str() + at;
}

Header read_header(std::FILE* file) {
  unsigned char start[12] = {};
  if (std::fread(start, 1, 10, file) != 10 || memcmp(start, "\x93NUMPY", 6) != 0) {
    const std::string what = start[0] == 0x80              ? "is a pickle, which is never loaded"
                             : memcmp(start, "PK", 2) == 0 ? "is an archive, such as .npz or .pt"
                                                           : "is no .npy file";
    throw std::runtime_error(what + ": save one array of numbers with numpy.save");
  }
  const bool has_long_length = start[6] > 1;
  std::uint32_t length = 0;
  const bool is_whole = !has_long_length || std::fread(start + 10, 1, 2, file) == 2;
  memcpy(&length, start + 8, sizeof length);
  if (length > kMostHeaderBytes) {
    throw std::runtime_error("has a header of over 64 KiB: save a plain array of numbers");
  }
  std::string dictionary(length, ' ');
  if (!is_whole || std::fread(dictionary.data(), 1, length, file) != length) {
    throw std::runtime_error("is cut short: save it again");
  }

  const char* descr = value_of(dictionary, "descr");
  Header header{{descr, *descr == '[' ? 1 : std::strcspn(descr, "'\"")},
                *value_of(dictionary, "fortran_order") == 'T',
                {}};
  const char* at = value_of(dictionary, "shape");
  while (at += std::strspn(at, "(, L"), *at >= '0' && *at <= '9') {
    char* end;
    header.shape.push_back(std::strtoull(at, &end, 10));
    at = end;
  }
  return header;
}

// As NumPy names it.
std::string stored_type(const std::string& descr) {
  if (descr == "[") return "records";
  const char kind = descr.size() > 1 ? descr[1] : '?';
  if (kind == 'O') {
    throw std::runtime_error(
        "holds pickled objects, which are never loaded: save an array of numbers");
  }
  if (kind == 'b') return "bool";
  const char* name = kind == 'f'   ? "float"
                     : kind == 'i' ? "int"
                     : kind == 'u' ? "uint"
                     : kind == 'c' ? "complex"
                                   : nullptr;
  return name ? name + std::to_string(8 * std::strtoul(descr.c_str() + 2, nullptr, 10)) : descr;
}

ElementType accepted_type(const Header& header, const Buffer& input) {
  const std::string stored = stored_type(header.descr), wanted = type_name(input.type());
  if (wanted.empty()) {
    throw std::runtime_error("cannot fill " + input.name +
                             ", whose elements are structs: declare it with a number's type");
  }
  const bool is_rounded = is_narrow_float(input.element) && input.element != Element::Half;
  const bool is_float = stored == "float16" || stored == "float32" || stored == "float64";
  if (is_rounded ? is_float : stored == wanted) return element_type(stored);
  throw std::runtime_error("holds " + stored + ", but " + input.name + " is " + wanted +
                           ": save it with astype(\"" + (is_rounded ? "float32" : wanted) + "\")");
}

void check_shape(const Header& header, const Buffer& input) {
  double count = 1;
  for (const std::size_t extent : header.shape) count *= extent;
  if (input.shape.size() > 1 ? header.shape == input.shape : count == input.count()) return;
  throw std::runtime_error("has the shape " + shape_text(header.shape) + ", but in this case " +
                           input.name + " has " + shape_text(input.shape) +
                           ": save that shape, or run only cases that fit the file");
}

// Where the `index`th element of a column-major array lies in a row-major one.
std::size_t row_major(std::size_t index, const Extents& shape) {
  std::size_t place = 0;
  for (const std::size_t extent : shape) {
    place = place * extent + index % extent;
    index /= extent;
  }
  return place;
}

void read_elements(std::FILE* file, const Header& header, ElementType stored, const Buffer& input,
                   std::uint8_t* to) {
  constexpr std::size_t kBatch = 4096;
  const bool is_swapped = header.descr[0] == '>', is_rounded = stored.element != input.element;
  alignas(8) std::uint8_t batch[kBatch * 8];
  for (std::size_t first = 0; first < input.count(); first += kBatch) {
    const std::size_t count = input.count() - first < kBatch ? input.count() - first : kBatch;
    if (std::fread(batch, stored.bytes, count, file) != count) {
      throw std::runtime_error("is cut short: save it again");
    }
    for (std::size_t i = 0; i < count; ++i) {
      std::uint8_t* element = batch + i * stored.bytes;
      for (std::size_t b = 0; is_swapped && b < stored.bytes / 2; ++b) {
        std::swap(element[b], element[stored.bytes - 1 - b]);
      }
      if (is_rounded) {
        double number;
        widen(element, stored.element, 1, &number);
        const std::uint32_t code = narrowed(number, format_of(input.element));
        memcpy(element, &code, input.element_bytes);
      }
      const std::size_t place =
          header.fortran_order ? row_major(first + i, header.shape) : first + i;
      memcpy(to + place * input.element_bytes, element, input.element_bytes);
    }
  }
}

}  // namespace

void read_npy(const std::string& path, const Buffer& input, std::uint8_t* to) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  try {
    if (!file) throw std::runtime_error(std::string("cannot be read: ") + strerror(errno));
    const Header header = read_header(file.get());
    const ElementType stored = accepted_type(header, input);
    check_shape(header, input);
    read_elements(file.get(), header, stored, input, to);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ' ' + error.what());
  }
}

}  // namespace ladder
