// One way to solve a problem. A variant's file defines one, and names it in LADDER_VARIANT.
#pragma once

#include "harness/problem.hpp"

namespace ladder {

class Runnable {
 public:
  virtual ~Runnable() = default;
  virtual Problem& problem() = 0;

  // A reason not to run this case, or "". The buffers do not exist yet.
  virtual std::string skip() const { return {}; }
  // Untimed, before the first call. Only constants keep the content that it finds.
  virtual void prepare() {}
  // Timed, and called many times. Device work goes on `stream`, or is forked from it and joined to
  // it. If any buffer is on the host, the wall clock runs until the whole device is idle.
  virtual void run(cudaStream_t stream) = 0;

  // Where this variant wants a buffer that the problem declared in `declared`.
  virtual Memory placement(Memory declared) const { return declared; }
  virtual bool uses_gpu() const { return true; }

  // For the binding of another language. Untimed, after a call that is to be checked and in stream
  // order before the check: copies results that `run` left elsewhere to the outputs.
  virtual void collect_outputs(cudaStream_t) {}
  // How long the stream is held back while `run` enqueues its work.
  virtual double launch_patience_ms() const { return 5; }
  // If so, one call after `prepare` is neither timed nor checked: it may compile and autotune.
  virtual bool discards_first_call() const { return false; }

  // For the harness: the problem's own functions, whatever a variant overrides.
  virtual void problem_reference() { problem().reference(); }
  virtual void problem_generate(std::uint64_t seed) { problem().generate(seed); }
  virtual Work problem_work() { return problem().work(); }
  // False saves filling the inputs on the host to find out.
  virtual bool may_generate() const { return true; }
};

template <class P>
class Variant : public P, public Runnable {
 public:
  Problem& problem() final { return *this; }

  // What P leaves undefined, the variant may define: a probe is its own problem.
  void problem_reference() final {
    try {
      reference_by_name(*this, 0);
    } catch (const NoReference&) {
      problem().reference();
    }
  }
  void problem_generate(std::uint64_t seed) final {
    std::is_same_v<P, Problem> ? problem().generate(seed) : generate_by_name(*this, seed, 0);
  }
  Work problem_work() final {
    const Work stated = work_by_name(*this, 0);
    return stated.unit ? stated : problem().work();
  }
  bool may_generate() const final {
    return std::is_same_v<P, Problem> || !decltype(inherits_generate<P>(0))::value;
  }

 private:
  // A call by qualified name passes over the variant's override. A private one cannot be named.
  template <class V>
  static auto reference_by_name(V& v, int) -> decltype(v.P::reference()) {
    v.P::reference();
  }
  static void reference_by_name(Problem& p, long) { p.reference(); }

  template <class V>
  static auto generate_by_name(V& v, std::uint64_t seed, int)
      -> decltype(void(static_cast<void (V::*)(std::uint64_t)>(&V::generate))) {
    v.P::generate(seed);
  }
  static void generate_by_name(Problem& p, std::uint64_t seed, long) { p.generate(seed); }

  template <class V>
  static auto inherits_generate(int)
      -> std::is_same<decltype(&V::generate), void (Problem::*)(std::uint64_t)>;
  template <class V>
  static std::false_type inherits_generate(long);

  template <class V>
  static auto work_by_name(V& v, int) -> decltype(v.P::work()) {
    return v.P::work();
  }
  static Work work_by_name(Problem& p, long) { return p.work(); }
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

#define LADDER_VARIANT(...)                                      \
  std::unique_ptr<ladder::Runnable> ladder::make_variant() {     \
    return std::unique_ptr<ladder::Runnable>(new __VA_ARGS__()); \
  }
