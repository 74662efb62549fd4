// A problem's buffer: its declaration, and the typed handle through which code reaches it.
#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>

#include "harness/element.hpp"
#include "harness/memory.hpp"

namespace ladder {

// An element passes if |got - expected| <= absolute + relative * |expected|. Integers are exact.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  bool is_default = false;  // both follow from the type and the expected values: tolerance.hpp
};

constexpr Tolerance default_tolerance() { return {0, 0, true}; }

// A count, or row-major extents such as {rows, columns}.
struct BufferShape {
  template <class... Counts,
            class = std::enable_if_t<(std::is_convertible_v<Counts, std::size_t> && ...)>>
  BufferShape(Counts... counts) : extents(listed({static_cast<std::size_t>(counts)...})) {}
  BufferShape(std::vector<std::size_t> given) : extents(std::move(given)) {}

  std::vector<std::size_t> extents;

 private:
  // Out of line, since every variant would compile it.
  static std::vector<std::size_t> listed(std::initializer_list<std::size_t> counts);
};

// What happens to a buffer before each call.
enum class BufferRole {
  Input,     // refilled
  Constant,  // nothing
  Output,    // poisoned
  InOut,     // refilled
  Zeroed,    // cleared
};

// A problem declares its buffers; the harness allocates them before `prepare`.
struct Buffer {
  std::string name;
  bool is_output;  // compared with the reference, so also InOut and Zeroed
  Element element;
  std::size_t element_bytes;
  std::size_t bytes;
  Memory memory;
  Tolerance tolerance;
  Integer integer = Integer::None;
  std::uint8_t* data = nullptr;  // what the variant works on
  std::uint8_t* host = nullptr;  // what the reference and `generate` work on, while they run
  mutable Allocation device{};   // or this, if the reference runs on the GPU
  BufferRole role = BufferRole::Input;
  std::vector<std::size_t> shape{};
  mutable Allocation snapshot{};
  std::uint8_t* writable = nullptr;
  mutable bool was_written = false;  // through writable()

  bool is_input() const { return !is_output || role == BufferRole::InOut; }
  ElementType type() const { return {element, element_bytes, integer}; }
  std::size_t count() const { return bytes / element_bytes; }
};

// Made on the first call: a copy of an input, or zeros for an output.
void* device_side(const Buffer& buffer);
// An input's host side during `generate`, or a constant's data during `prepare`.
void* writable_side(const Buffer& buffer);
// What a variant gets for host(): a copy of an input as it is when first asked. An output throws.
void* snapshot_side(const Buffer& buffer);

template <class T>
class Array {
 public:
  explicit Array(const Buffer& buffer) : buffer_(&buffer) {}

  // For the variant: where the problem or the variant placed it, aligned to 256 bytes.
  T* data() const { return reinterpret_cast<T*>(buffer_->data); }
  // For the reference: an input's content, or where an output's expected content goes.
  T* host() const {
    return static_cast<T*>(buffer_->host ? buffer_->host : snapshot_side(*buffer_));
  }
  // The same for a reference on the GPU: device memory that the variant never sees. What it writes
  // to an output becomes the expected content.
  T* device() const { return static_cast<T*>(device_side(*buffer_)); }
  // For `generate`: an input's random content, on the host.
  std::remove_const_t<T>* writable() const {
    return static_cast<std::remove_const_t<T>*>(writable_side(*buffer_));
  }
  std::size_t size() const { return buffer_->bytes / sizeof(T); }
  const std::vector<std::size_t>& shape() const { return buffer_->shape; }

 private:
  const Buffer* buffer_;
};

template <class T>
using Input = Array<const T>;
template <class T>
using Output = Array<T>;
template <class T>
using InOut = Array<T>;

}  // namespace ladder
