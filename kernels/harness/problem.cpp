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

void* device_side(const Buffer& buffer) {
  if (buffer.host == nullptr) {
    throw std::runtime_error(buffer.name + ".device() is for the reference: a variant uses data()");
  }
  if (void* made = buffer.device.data()) return made;
  buffer.device = Allocation(buffer.bytes, Memory::Device);
  void* memory = buffer.device.data();
  LADDER_CHECK(buffer.is_input() ? cudaMemcpy(memory, buffer.host, buffer.bytes, cudaMemcpyDefault)
                                 : cudaMemset(memory, 0, buffer.bytes));
  LADDER_CHECK(cudaDeviceSynchronize());
  return memory;
}

void* writable_side(const Buffer& buffer) {
  if (buffer.writable == nullptr) {
    throw std::runtime_error(buffer.name +
                             ".writable() is for an input in generate(), or a constant in "
                             "prepare(): a variant uses data(), and the reference host()");
  }
  // `generate` may ask from many threads, for each element.
  if (!__atomic_load_n(&buffer.was_written, __ATOMIC_RELAXED)) {
    __atomic_store_n(&buffer.was_written, true, __ATOMIC_RELAXED);
  }
  return buffer.writable;
}

void refuse_expected_output(const Buffer& buffer) {
  throw WrongResult("the expected output is out of reach: " + buffer.name +
                    ".host() is for the reference alone. Compute the result into " + buffer.name +
                    ".data()");
}

NoReference::NoReference()
    : std::runtime_error(
          "the problem has no reference(): write one, or name a variant under `reference:` in the "
          "study's YAML file") {}

void Problem::reference() { throw NoReference(); }

// Pure, but Variant calls its problem's by name, and learns from this that there is none.
Work Problem::work() const { return {0, nullptr}; }

std::vector<std::uint8_t> Problem::bytes(const char* name, std::size_t count) const {
  std::vector<std::uint8_t> content = given_bytes(parameters, name, count);
  const std::uint64_t seed = parameters.seed(name);
  while (content.size() < count) content.push_back(random_word(seed, content.size()) & 0xff);
  return content;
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
