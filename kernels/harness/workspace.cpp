#include "harness/workspace.hpp"

#include <cstdio>

#include "harness/device_work.hpp"
#include "harness/threads.hpp"

namespace ladder {
namespace {

constexpr std::size_t kGrain = 1 << 18;

void set_bytes(std::uint8_t* data, std::uint8_t byte, std::size_t bytes, Memory memory) {
  if (memory == Memory::Device) return LADDER_CHECK(cudaMemset(data, byte, bytes));
  in_parallel(bytes, kGrain,
              [&](std::size_t begin, std::size_t end) { memset(data + begin, byte, end - begin); });
}

void fill_on_host(std::uint8_t* data, std::size_t bytes, std::uint64_t seed, Element element) {
  in_parallel(divide_up(bytes, 8), kGrain, [=](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) fill_word(data, bytes, i, seed, element);
  });
}

void read_file(const std::string& path, std::uint8_t* data, std::size_t bytes) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  const bool whole = file && std::fread(data, 1, bytes, file) == bytes && std::fgetc(file) == EOF;
  if (file) std::fclose(file);
  if (!whole)
    throw InvalidCase(path + " does not hold exactly " + std::to_string(bytes) + " bytes");
}

std::string too_large(std::size_t needed, std::size_t available, const char* where) {
  return "needs " + std::to_string(needed >> 20) + " MiB " + where + ", which has " +
         std::to_string(available >> 20) + " MiB free";
}

}  // namespace

std::string lack_of_memory(Runnable& variant, Layout layout) {
  std::size_t device = 0, host = 0;
  for (const auto& buffer : variant.problem().buffers()) {
    const bool on_device = variant.placement(buffer->memory) == Memory::Device;
    (on_device ? device : host) += buffer->bytes;
    if (layout.with_reference && (on_device || buffer->is_output)) host += buffer->bytes;
  }
  if (device > 0 && device > available_device_bytes()) {
    return too_large(device, available_device_bytes(), "on the card");
  }
  if (host > available_host_bytes()) return too_large(host, available_host_bytes(), "on the host");
  return "";
}

Workspace::Workspace(Runnable& variant, const Case& parameters, Layout layout)
    : variant_(variant), layout_(layout) {
  const std::size_t guard = layout.guard_bytes;
  for (const auto& buffer : variant.problem().buffers()) {
    buffer->memory = variant.placement(buffer->memory);
    buffer->data = allocate(buffer->bytes + 2 * guard, buffer->memory) + guard;
    set_bytes(buffer->data - guard, kGuardByte, guard, buffer->memory);
    set_bytes(buffer->data + buffer->bytes, kGuardByte, guard, buffer->memory);
    if (!buffer->is_output) {
      fill(*buffer, parameters);
    } else if (layout.with_reference) {
      buffer->host = allocate(buffer->bytes, Memory::Pageable);
    }
  }
  poison_outputs(0xff);
}

std::uint8_t* Workspace::allocate(std::size_t bytes, Memory memory) {
  return allocations_.emplace_back(bytes, memory).data();
}

void Workspace::fill(Buffer& input, const Case& parameters) {
  const std::string file = "file." + input.name;
  const bool on_device = input.memory == Memory::Device;
  const std::vector<std::uint8_t> given = parameters.has(file)
                                              ? std::vector<std::uint8_t>{}
                                              : given_bytes(parameters, input.name, input.bytes);
  const bool seeded = given.empty() && !parameters.has(file);
  const std::uint64_t seed = parameters.seed(input.name);
  if (on_device && seeded) fill_on_device(input.data, input.bytes, seed, input.element);
  if (on_device && seeded && !layout_.with_reference) return;

  input.host = on_device ? allocate(input.bytes, Memory::Pageable) : input.data;
  if (seeded) return fill_on_host(input.host, input.bytes, seed, input.element);
  if (given.empty()) {
    read_file(parameters.text(file), input.host, input.bytes);
  } else {
    memcpy(input.host, given.data(), input.bytes);
  }
  if (on_device) LADDER_CHECK(cudaMemcpy(input.data, input.host, input.bytes, cudaMemcpyDefault));
}

bool Workspace::all_on_device() const {
  for (const auto& buffer : variant_.problem().buffers()) {
    if (buffer->memory != Memory::Device) return false;
  }
  return variant_.uses_gpu();
}

cudaStream_t Workspace::stream() const {
  if (!variant_.uses_gpu()) return nullptr;
  // A blocking stream, so that launches on the default stream fall between its events too.
  static const Stream* stream = new Stream(cudaStreamDefault);
  return *stream;
}

void Workspace::poison_outputs(std::uint8_t byte) const {
  for (const auto& buffer : variant_.problem().buffers()) {
    if (buffer->is_output) set_bytes(buffer->data, byte, buffer->bytes, buffer->memory);
  }
  wait_for_device();
}

void Workspace::wait_for_device() const {
  if (!variant_.uses_gpu()) return;
  check(cudaGetLastError(), "kernel launch");
  LADDER_CHECK(cudaDeviceSynchronize());
}

void Workspace::run_and_wait() const {
  variant_.run(stream());
  wait_for_device();
}

}  // namespace ladder
