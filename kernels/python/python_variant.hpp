// A variant that is written in Python, of the problem P. One build serves all of a study's.
#pragma once

#include "python/interface.hpp"

namespace ladder {

template <class P>
class PythonVariant final : public Variant<P> {
 public:
  std::string skip() const override { return python::call(python::Event::Skip, *this); }
  void prepare() override { python::call(python::Event::Prepare, *this); }
  void run(cudaStream_t stream) override { call_on(python::Event::Run, stream); }
  void collect_outputs(cudaStream_t stream) override { call_on(python::Event::Collect, stream); }

  // It compiles and autotunes.
  bool discards_first_call() const override { return true; }
  // An eager function of many operations takes milliseconds to enqueue them.
  double launch_patience_ms() const override { return 50; }

  bool uses_gpu() const override { return !python::is_cpu_baseline(); }
  Memory placement(Memory declared) const override {
    return declared == Memory::Device && !uses_gpu() ? Memory::Pageable : declared;
  }
  std::vector<Demand> demands() const override {
    return uses_gpu() ? P::demands() : std::vector<Demand>{};
  }

 private:
  void call_on(python::Event event, cudaStream_t stream) {
    python::call(event, *this, reinterpret_cast<std::uintptr_t>(stream));
  }
};

}  // namespace ladder
