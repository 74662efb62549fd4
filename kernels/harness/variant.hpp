// One way to solve a problem. A variant's file defines one, and names it in LADDER_VARIANT.
#pragma once

#include "harness/problem.hpp"

namespace ladder {

class Runnable {
 public:
  virtual ~Runnable() = default;
  virtual Problem& problem() = 0;

  // A reason not to run this case, or "". The buffers do not exist yet.
  virtual std::string skip() const { return ""; }
  // Untimed, once a case, with the inputs in place.
  virtual void prepare() {}
  // Timed, and called many times. Device work goes on `stream`, or is joined to it. If any buffer
  // is on the host, the wall clock runs until the whole device is idle.
  virtual void run(cudaStream_t stream) = 0;

  // Where this variant wants a buffer that the problem declared in `declared`.
  virtual Memory placement(Memory declared) const { return declared; }
  virtual bool uses_gpu() const { return true; }
};

template <class P>
class Variant : public P, public Runnable {
 public:
  Problem& problem() final { return *this; }
};

// A CPU baseline: what the problem keeps on the device, it gets in host memory.
template <class P>
class CpuVariant : public Variant<P> {
 public:
  Memory placement(Memory declared) const override {
    return declared == Memory::Device ? Memory::Pageable : declared;
  }
  bool uses_gpu() const final { return false; }
  std::vector<Demand> demands() const override { return {}; }
};

// The variant for Problem::next_case.
std::unique_ptr<Runnable> make_variant();

}  // namespace ladder

#define LADDER_VARIANT(...)                                  \
  std::unique_ptr<ladder::Runnable> ladder::make_variant() { \
    return std::make_unique<__VA_ARGS__>();                  \
  }
