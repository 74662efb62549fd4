#include "harness/problem.hpp"

namespace ladder {

std::vector<std::uint8_t> given_bytes(const Case& parameters, const std::string& name,
                                      std::size_t count) {
  const std::string wanted =
      std::to_string(count) + " bytes (" + std::to_string(2 * count) + " hex digits)";
  if (!parameters.has(name)) {
    if (count == 0 || !parameters.has("random")) return {};
    throw InvalidCase(name + "= is missing: give " + wanted);
  }
  std::vector<std::uint8_t> given = parameters.hex(name);
  if (given.size() != count) {
    throw InvalidCase(name + "= has " + std::to_string(given.size()) + " bytes: give " + wanted);
  }
  return given;
}

NoReference::NoReference()
    : std::runtime_error(
          "the problem has no reference(): write one, or name a variant under `reference:` in the "
          "study's YAML file") {}

Problem::Problem() : parameters(*next_case) {}
Problem::~Problem() = default;

void Problem::reference() { throw NoReference(); }

// Pure, but Variant calls its problem's by name, and learns from this that there is none.
Work Problem::work() const { return {0, nullptr}; }

std::vector<std::uint8_t> Problem::bytes(const char* name, std::size_t count) const {
  std::vector<std::uint8_t> content = given_bytes(parameters, name, count);
  const std::uint64_t seed = parameters.seed(name);
  while (content.size() < count) content.push_back(random_word(seed, content.size()) & 0xff);
  for (const auto& key : handed_out_) {
    if (key.first == name) return content;
  }
  handed_out_.emplace_back(name, content);
  return content;
}

const Buffer& Problem::declare_buffer(const char* name, BufferRole role, ElementType type,
                                      const BufferShape& shape, Memory memory,
                                      Tolerance tolerance) {
  return declare_buffer(std::string(name), role, type, shape, memory, tolerance);
}

const Buffer& Problem::declare_buffer(const std::string& name, BufferRole role, ElementType type,
                                      const BufferShape& shape, Memory memory,
                                      Tolerance tolerance) {
  // A product that wrapped round could pass for one that fits in memory.
  constexpr std::size_t kBeyondAnyMemory = std::size_t{1} << 56;
  std::size_t total = type.bytes;
  for (const std::size_t extent : shape.extents) {
    total = extent > 0 && total > kBeyondAnyMemory / extent ? kBeyondAnyMemory : total * extent;
  }
  const bool is_output = role != BufferRole::Input && role != BufferRole::Constant;
  Buffer buffer{name, is_output, type.element, type.bytes, total, memory, tolerance, type.integer};
  buffer.role = role;
  buffer.shape = shape.extents;
  return *buffers_.emplace_back(std::make_unique<Buffer>(std::move(buffer)));
}

}  // namespace ladder
