#include "harness/verify.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <cstdio>

#include "harness/clock.hpp"
#include "harness/threads.hpp"

namespace ladder {
namespace {

constexpr std::size_t kChunkBytes = 32 << 20;
constexpr std::size_t kGrain = 1 << 18;
constexpr double kTooSlowToRepeatSeconds = 0.2;

// Calls `visit(bytes, offset, count)` over a range that may be on the device.
template <class Visit>
void for_each_chunk(const std::uint8_t* data, std::size_t bytes, Memory memory, Visit visit) {
  if (memory != Memory::Device) return visit(data, 0, bytes);
  static const Allocation* staging = new Allocation(kChunkBytes, Memory::Pinned);
  for (std::size_t offset = 0; offset < bytes; offset += kChunkBytes) {
    const std::size_t count = std::min(kChunkBytes, bytes - offset);
    LADDER_CHECK(cudaMemcpy(staging->data(), data + offset, count, cudaMemcpyDeviceToHost));
    visit(staging->data(), offset, count);
  }
}

std::uint64_t checksum(const Buffer& buffer) {
  std::atomic<std::uint64_t> total{0};
  for_each_chunk(buffer.data, buffer.bytes, buffer.memory,
                 [&](const std::uint8_t* chunk, std::size_t offset, std::size_t count) {
                   in_parallel(count, kGrain, [&](std::size_t begin, std::size_t end) {
                     std::uint64_t sum = 0, word = 0;
                     for (; begin + 8 <= end; begin += 8) {
                       memcpy(&word, chunk + begin, 8);
                       sum += random_word(word, offset + begin);
                     }
                     for (; begin < end; ++begin) sum += random_word(chunk[begin], offset + begin);
                     total += sum;
                   });
                 });
  return total;
}

double number_at(const std::uint8_t* element, Element kind) {
  if (kind == Element::Float) return *reinterpret_cast<const float*>(element);
  return *reinterpret_cast<const double*>(element);
}

// A long double holds every 64-bit integer exactly.
long double integer_at(const std::uint8_t* element, const Buffer& output) {
  const int unused = 64 - 8 * output.element_bytes;
  std::uint64_t bits = 0;
  memcpy(&bits, element, output.element_bytes);
  if (output.integer == Integer::Unsigned) return bits;
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

// The offset of the first byte or number in [begin, end) that is wrong, or `end`.
std::size_t first_wrong(const Buffer& output, const std::uint8_t* got, const std::uint8_t* expected,
                        std::size_t begin, std::size_t end) {
  if (output.element == Element::Bits) {
    if (memcmp(got + begin, expected + begin, end - begin) == 0) return end;
    return std::mismatch(got + begin, got + end, expected + begin).first - got;
  }
  for (; begin < end; begin += output.element_bytes) {
    const double value = number_at(got + begin, output.element);
    const double wanted = number_at(expected + begin, output.element);
    const double allowed = output.tolerance.absolute + output.tolerance.relative * std::abs(wanted);
    if (value != wanted && !(std::abs(value - wanted) <= allowed)) break;
  }
  return begin;
}

std::string describe(const Buffer& output, std::size_t offset, const std::uint8_t* got) {
  const std::string where = output.name + '[' + std::to_string(offset / output.element_bytes) + ']';
  char text[160];
  if (output.integer != Integer::None && output.element_bytes > 1) {
    const std::size_t within = offset % output.element_bytes;
    const long double value = integer_at(got - within, output);
    const long double wanted = integer_at(output.host + offset - within, output);
    std::snprintf(text, sizeof text,
                  " is %.0Lf, expected %.0Lf (absolute error %.0Lf, relative %.3Lg)", value, wanted,
                  std::abs(value - wanted), std::abs(value / wanted - 1));
  } else if (output.element != Element::Bits) {
    const double value = number_at(got, output.element);
    const double wanted = number_at(output.host + offset, output.element);
    std::snprintf(text, sizeof text, " is %.9g, expected %.9g (absolute error %.3g, relative %.3g)",
                  value, wanted, std::abs(value - wanted), std::abs(value / wanted - 1));
  } else if (output.element_bytes == 1) {
    std::snprintf(text, sizeof text, " is 0x%02x, expected 0x%02x", *got, output.host[offset]);
  } else {
    std::snprintf(text, sizeof text, " has 0x%02x in byte %zu, expected 0x%02x", *got,
                  offset % output.element_bytes, output.host[offset]);
  }
  return where + text;
}

std::string mismatch(const Buffer& output) {
  std::string found;
  for_each_chunk(output.data, output.bytes, output.memory,
                 [&](const std::uint8_t* chunk, std::size_t offset, std::size_t count) {
                   if (!found.empty()) return;
                   std::atomic<std::size_t> first{count};
                   in_parallel(count, kGrain, [&](std::size_t begin, std::size_t end) {
                     const auto at = first_wrong(output, chunk, output.host + offset, begin, end);
                     std::size_t seen = first;
                     while (at < end && at < seen && !first.compare_exchange_weak(seen, at)) {
                     }
                   });
                   if (first < count) found = describe(output, offset + first, chunk + first);
                 });
  return found;
}

bool intact(const std::uint8_t* guard, std::size_t bytes, Memory memory) {
  std::size_t untouched = 0;
  for_each_chunk(guard, bytes, memory, [&](const std::uint8_t* chunk, auto, std::size_t count) {
    untouched += std::count(chunk, chunk + count, kGuardByte);
  });
  return untouched == bytes;
}

std::string inspect(const Workspace& workspace) {
  const std::size_t guard = workspace.guard_bytes();
  for (const auto& buffer : workspace.variant().problem().buffers()) {
    if (!intact(buffer->data - guard, guard, buffer->memory)) {
      return "wrote before the start of " + buffer->name;
    }
    if (!intact(buffer->data + buffer->bytes, guard, buffer->memory)) {
      return "wrote past the end of " + buffer->name;
    }
    if (!buffer->is_output) continue;
    if (std::string wrong = mismatch(*buffer); !wrong.empty()) return wrong;
  }
  return "";
}

std::vector<std::uint64_t> input_checksums(const Problem& problem) {
  std::vector<std::uint64_t> sums;
  for (const auto& buffer : problem.buffers()) {
    sums.push_back(buffer->is_output ? 0 : checksum(*buffer));
  }
  return sums;
}

// A reference on the GPU leaves its results in the outputs' device().
void run_reference(Problem& problem) {
  problem.reference();
  for (const auto& buffer : problem.buffers()) {
    if (buffer->device.data() == nullptr) continue;
    check(cudaGetLastError(), "the reference");
    check(cudaDeviceSynchronize(), "the reference");
    if (buffer->is_output) {
      LADDER_CHECK(
          cudaMemcpy(buffer->host, buffer->device.data(), buffer->bytes, cudaMemcpyDefault));
    }
    buffer->device = {};
  }
}

}  // namespace

std::string verify(const Workspace& workspace) {
  Problem& problem = workspace.variant().problem();
  run_reference(problem);
  const std::vector<std::uint64_t> before = input_checksums(problem);
  workspace.variant().prepare();

  // Timing repeats `run`, so a second one must be right too. Its other poison also exposes an
  // unwritten byte that happens to equal the first.
  for (const std::uint8_t poison : {0xff, 0x5a}) {
    workspace.poison_outputs(poison);
    const double start = monotonic_seconds();
    workspace.run_and_wait();
    const bool slow = monotonic_seconds() - start > kTooSlowToRepeatSeconds;
    if (const std::string wrong = inspect(workspace); !wrong.empty()) {
      return poison == 0xff ? wrong : wrong + ", on a second run";
    }
    if (slow) break;
  }

  const std::vector<std::uint64_t> after = input_checksums(problem);
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i] != before[i]) return "changed its input " + problem.buffers()[i]->name;
  }
  return "";
}

void write_to_file(const Buffer& output, const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  bool whole = file != nullptr;
  for_each_chunk(output.data, output.bytes, output.memory,
                 [&](const std::uint8_t* chunk, auto, std::size_t count) {
                   whole = whole && std::fwrite(chunk, 1, count, file) == count;
                 });
  if (file && std::fclose(file) != 0) whole = false;
  if (!whole) throw std::runtime_error("cannot write the output: " + std::string(strerror(errno)));
}

}  // namespace ladder
