#include "harness/workspace.hpp"

#include "harness/stream.hpp"

namespace ladder {
namespace {

constexpr std::size_t kNarrowGuardBytes = 4096;

std::size_t clamped(std::size_t value, std::size_t least, std::size_t most) {
  return value < least ? least : value > most ? most : value;
}

// A tile has at most some 256 rows. Where a row's length is not declared, the size hints at it.
std::size_t wide_guard_bytes(const Buffer& buffer) {
  constexpr std::size_t kTileRows = 256;
  const std::size_t by_size = clamped(4 * buffer.bytes, 256 << 10, 32 << 20);
  const std::size_t row = buffer.shape.size() > 1 ? buffer.shape.back() * buffer.element_bytes : 0;
  const std::size_t by_rows = clamped(kTileRows * row, 0, kEmulated ? 4 << 20 : 256 << 20);
  return divide_up(by_size > by_rows ? by_size : by_rows, kNarrowGuardBytes) * kNarrowGuardBytes;
}

// They must leave room for what the variant and the reference allocate.
bool has_room_for_wide_guards(Runnable& variant) {
  constexpr std::size_t kHeadroom = 4;
  std::size_t device = 0, host = 0;
  for (const auto& buffer : variant.problem().buffers()) {
    const bool on_device = variant.placement(buffer->memory) == Memory::Device;
    (on_device ? device : host) += kHeadroom * (buffer->bytes + 2 * wide_guard_bytes(*buffer));
  }
  return (device == 0 || device < available_device_bytes()) &&
         (host == 0 || host < available_host_bytes());
}

std::string too_large(std::size_t needed, std::size_t available, const char* where) {
  return "needs " + std::to_string(needed >> 20) + " MiB " + where + ", which has " +
         std::to_string(available >> 20) + " MiB free";
}

}  // namespace

std::string lack_of_memory(Runnable& variant, bool with_reference) {
  std::size_t device = 0, host = 0;
  for (const auto& buffer : variant.problem().buffers()) {
    const bool on_device = variant.placement(buffer->memory) == Memory::Device;
    (on_device ? device : host) += buffer->bytes;
    if (with_reference && (on_device || buffer->is_output)) host += buffer->bytes;
  }
  if (device > 0 && device > available_device_bytes()) {
    return too_large(device, available_device_bytes(), "on the GPU");
  }
  if (host > available_host_bytes()) return too_large(host, available_host_bytes(), "on the host");
  return "";
}

Workspace::Workspace(Runnable& variant, Guards guards)
    : variant_(variant), uses_gpu_(variant.uses_gpu()) {
  if (guards == Guards::Wide && !has_room_for_wide_guards(variant)) guards = Guards::Narrow;
  // Each buffer has its own byte, or a copy that overruns both its ends would change nothing.
  std::uint8_t byte = 0xa5;
  for (const auto& buffer : buffers()) {
    const std::size_t bytes = guards == Guards::Wide     ? wide_guard_bytes(*buffer)
                              : guards == Guards::Narrow ? kNarrowGuardBytes
                                                         : 0;
    buffer->memory = variant.placement(buffer->memory);
    uses_gpu_ = uses_gpu_ || buffer->memory == Memory::Device;
    std::uint8_t* start =
        allocations_.emplace_back(buffer->bytes + 2 * bytes, buffer->memory).data();
    buffer->data = start + bytes;
    for (const bool is_after : {false, true}) {
      const Region region{is_after ? buffer->data + buffer->bytes : start, bytes, buffer->memory};
      set_bytes(region, byte);
      guards_.push_back({buffer.get(), is_after, region, byte});
    }
    ++byte;
  }
  intact_ = guard_digest();
}

Digest Workspace::guard_digest() const {
  DigestSum sum;
  for (std::size_t i = 0; i < guards_.size(); ++i) {
    // A digest reads whole words, and the guard after a buffer may start within one.
    const Region region = guards_[i].region;
    const std::size_t odd = -reinterpret_cast<std::uintptr_t>(region.data) % 8;
    if (region.bytes > odd) sum.add({region.data + odd, region.bytes - odd, region.memory}, i);
  }
  return sum.total();
}

bool Workspace::all_on_device() const {
  for (const auto& buffer : buffers()) {
    if (buffer->memory != Memory::Device) return false;
  }
  return uses_gpu_;
}

cudaStream_t Workspace::stream() const {
  if (!uses_gpu_) return nullptr;
  // A blocking stream, so that launches on the default stream fall between its events too.
  static const Stream* stream = new Stream(cudaStreamDefault);
  return *stream;
}

void Workspace::wait_for_device() const {
  if (!uses_gpu_) return;
  check(cudaGetLastError(), "kernel launch");
  LADDER_CHECK(cudaDeviceSynchronize());
}

std::string Workspace::stray_write() const {
  // Reading wide guards on the host takes long, so the digest vouches for all but their first word.
  const bool is_intact = guard_digest() == intact_;
  for (const Guard& guard : guards_) {
    Region unknown = guard.region;
    if (is_intact) unknown.bytes = guard.is_after && unknown.bytes > 0 ? 8 : 0;
    std::size_t nearest = SIZE_MAX;
    for_each_chunk(unknown, 1, [&](Region chunk, std::size_t offset) {
      if (holds_only(chunk, guard.byte)) return;
      for (std::size_t i = 0; i < chunk.bytes; ++i) {
        const std::size_t away = guard.is_after ? offset + i : guard.region.bytes - 1 - offset - i;
        if (chunk.data[i] != guard.byte && away < nearest) nearest = away;
      }
    });
    if (nearest == SIZE_MAX) continue;
    const Buffer& buffer = *guard.buffer;
    const std::size_t elements = nearest / buffer.element_bytes;
    const std::string index = guard.is_after ? std::to_string(buffer.count() + elements)
                                             : '-' + std::to_string(elements + 1);
    return (guard.is_after ? "wrote past the end of " : "wrote before the start of ") +
           buffer.name + ", at index " + index + " of " + std::to_string(buffer.count()) +
           ": check the kernel's bounds";
  }
  return "";
}

}  // namespace ladder
