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

std::vector<std::uint8_t> Problem::bytes(const char* name, std::size_t count) const {
  std::vector<std::uint8_t> content = given_bytes(parameters, name, count);
  const std::uint64_t seed = parameters.seed(name);
  while (content.size() < count) content.push_back(random_word(seed, content.size()) & 0xff);
  return content;
}

const Buffer& Problem::declare(Buffer buffer) {
  buffers_.push_back(std::make_unique<Buffer>(std::move(buffer)));
  return *buffers_.back();
}

}  // namespace ladder
