// What a study computes: its inputs, outputs, reference, work and demands on the hardware.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/buffer.hpp"
#include "harness/case.hpp"
#include "harness/random.hpp"

namespace ladder {

// A rate is `amount` per nanosecond, so the unit "B" gives GB/s and "FLOP" gives GFLOP/s.
struct Work {
  double amount;
  const char* unit;
};

// The least that one run asks of a ceiling of configs/study/ceilings.yaml, in that ceiling's unit.
struct Demand {
  const char* ceiling;
  double amount;
};

// What Problem's own reference() throws.
struct NoReference : std::runtime_error {
  NoReference();
};

// A narrow float is never exact in practice, so it gets the default tolerance unasked.
template <class T>
constexpr Tolerance unstated_tolerance() {
  return is_narrow_float(element_type<T>().element) ? default_tolerance() : Tolerance{};
}

class Problem {
 public:
  // Members can be initialised from the case, which the harness sets before it constructs one.
  Problem();
  virtual ~Problem();

  // Fills every output's host() or device() from the inputs, by independent means. It is called
  // once for each of a few inputs. A study that names a variant as its `reference` needs none.
  virtual void reference();
  // Runs after each random fill, and may rewrite inputs through writable(). What it writes must
  // follow from `seed` and the fill alone.
  virtual void generate(std::uint64_t /*seed*/) {}
  virtual Work work() const = 0;
  virtual std::vector<Demand> demands() const { return {}; }
  // Whether it stands for a problem.py, which changes the remedies that messages name.
  virtual bool is_in_python() const { return false; }

  const std::vector<std::unique_ptr<Buffer>>& buffers() const { return buffers_; }
  // What bytes() has handed out, by name.
  using NamedBytes = std::vector<std::pair<std::string, std::vector<std::uint8_t>>>;
  const NamedBytes& handed_out_bytes() const { return handed_out_; }

  static inline const Case* next_case = nullptr;

 protected:
  // Seeded random content that changes between calls, unless the case or the study gives it.
  template <class T>
  Input<T> input(const char* name, const BufferShape& count, Memory memory = Memory::Device) {
    return Input<T>(declare_buffer(name, BufferRole::Input, element_type<T>(), count, memory));
  }

  // An input that never changes after `prepare`, which may therefore read or repack it.
  template <class T>
  Input<T> constant(const char* name, const BufferShape& count, Memory memory = Memory::Device) {
    return Input<T>(declare_buffer(name, BufferRole::Constant, element_type<T>(), count, memory));
  }

  // Poisoned before each call.
  template <class T>
  Output<T> output(const char* name, const BufferShape& count, Memory memory = Memory::Device,
                   Tolerance tolerance = unstated_tolerance<T>()) {
    return Output<T>(
        declare_buffer(name, BufferRole::Output, element_type<T>(), count, memory, tolerance));
  }

  // Read and written. The reference updates its host() in place.
  template <class T>
  InOut<T> inout(const char* name, const BufferShape& count, Memory memory = Memory::Device,
                 Tolerance tolerance = unstated_tolerance<T>()) {
    return InOut<T>(
        declare_buffer(name, BufferRole::InOut, element_type<T>(), count, memory, tolerance));
  }

  // Cleared before each call, and so is its host() before the reference.
  template <class T>
  Output<T> zeroed(const char* name, const BufferShape& count, Memory memory = Memory::Device,
                   Tolerance tolerance = unstated_tolerance<T>()) {
    return Output<T>(
        declare_buffer(name, BufferRole::Zeroed, element_type<T>(), count, memory, tolerance));
  }

  // Any of the above, for a type that is known only at run time.
  const Buffer& declare_buffer(const std::string& name, BufferRole role, ElementType type,
                               const BufferShape& shape, Memory memory = Memory::Device,
                               Tolerance tolerance = {});
  const Buffer& declare_buffer(const char* name, BufferRole role, ElementType type,
                               const BufferShape& shape, Memory memory = Memory::Device,
                               Tolerance tolerance = {});

  // A small constant that stays on the host, such as a key: seeded, unless the case gives it in
  // hex.
  std::vector<std::uint8_t> bytes(const char* name, std::size_t count) const;

  const Case& parameters;

 private:
  std::vector<std::unique_ptr<Buffer>> buffers_;
  mutable NamedBytes handed_out_;
};

// The input's bytes if the case gives them in hex, else none. Throws InvalidCase on a wrong
// length, and if the case says `random=no` but leaves the input out.
std::vector<std::uint8_t> given_bytes(const Case& parameters, const std::string& name,
                                      std::size_t count);

}  // namespace ladder
