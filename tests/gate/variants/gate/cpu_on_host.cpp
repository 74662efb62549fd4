// Host code that is right, or wrong in one way each.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "gate/problems.hpp"

namespace gate {

using ladder::Memory;

struct MixLoop : ladder::CpuVariant<Mix> {
  static constexpr unsigned kSlowMicroseconds = 5000;
  std::map<unsigned, std::vector<unsigned>> answers;
  int calls = 0;

  void run(cudaStream_t) override {
    if (++calls > 6 && kind == "idle_later") return;
    if (kind == "skips_if_done" && out.data()[0] == mixed(in.data()[0], rounds)) return;
    if (kind == "skips_if_done") usleep(kSlowMicroseconds);
    std::vector<unsigned>& kept = answers[kind == "by_turns" ? calls % 2 : in.data()[0]];
    if (kept.empty() && kind == "remembers") usleep(kSlowMicroseconds);
    for (std::size_t i = kept.size(); i < n; ++i) kept.push_back(mixed(in.data()[i], rounds));
    std::copy(kept.begin(), kept.end(), out.data());
    if (kind == "next_byte") reinterpret_cast<char*>(out.data() + n)[0] = 0;
    if (parameters.has("spoil")) out.data()[5] ^= 1;
  }
};

struct OwnReference : ladder::CpuVariant<Mix> {
  void reference() override { std::copy_n(in.host(), n, out.host()); }
  void run(cudaStream_t) override { std::copy_n(in.data(), n, out.data()); }
};

struct OwnWork : MixLoop {
  ladder::Work work() const override { return {1e9, "B"}; }
};

struct Faulty : Base {
  const ladder::Output<int> y =
      output<int>("y", n, Memory::Device, {kind == "problem_tolerance" ? 1. : 0.});

  void reference() override {
    if (kind != "problem_unwritten") std::fill_n(y.host(), n, 0);
  }
};

struct Zeros : ladder::CpuVariant<Faulty> {
  void run(cudaStream_t) override { std::fill_n(y.data(), n, 0); }
};

// Functions of x, each with a tolerance of 0.01.
struct Line : Base {
  const ladder::Input<float> x = input<float>("x", n);
  const ladder::Output<float> y = output<float>("y", n, Memory::Device, {0.01, 0});

  float at(const float* values, std::size_t i) const {
    if (kind == "line_small") return 0.001f * values[i];
    if (kind == "line_deaf") return i + 0.001f * values[i];
    return kind == "line_flat" ? 50 * values[0] + 0.001f * values[i] : values[i];
  }
  void reference() override {
    for (std::size_t i = 0; i < n; ++i) y.host()[i] = at(x.host(), i);
  }
};

struct LineLoop : ladder::CpuVariant<Line> {
  void run(cudaStream_t) override {
    for (std::size_t i = 0; i < n; ++i) y.data()[i] = at(x.data(), i) + 0.005f;
  }
};

// The case gives the expected value and the variant's.
struct Special : Base {
  const ladder::Output<float> y = output<float>("y", 1, Memory::Device, {1e-3, 1e-3});

  void reference() override { y.host()[0] = parameters.real("expected"); }
};

struct SpecialValue : ladder::CpuVariant<Special> {
  void run(cudaStream_t) override { y.data()[0] = parameters.real("got"); }
};

template <class T>
struct Gemm : Base {
  static constexpr std::size_t kRows = 6, kColumns = 20;
  const std::string fault = parameters.has("fault") ? parameters.text("fault") : "";
  const ladder::Input<T> a = input<T>("a", {kRows, n}), b = input<T>("b", {kColumns, n});
  const ladder::Output<T> c =
      output<T>("c", {kRows, kColumns}, Memory::Device,
                fault == "no_tolerance" ? ladder::Tolerance{} : ladder::default_tolerance());

  void reference() override {
    for (std::size_t i = 0; i < c.size(); ++i) {
      const T *row = a.host() + i / kColumns * n, *column = b.host() + i % kColumns * n;
      double sum = 0;
      for (std::size_t k = 0; k < n; ++k) sum += double{float(row[k])} * float(column[k]);
      c.host()[i] = T(float(sum));
    }
  }
};

template <class T>
struct GemmLoop : ladder::CpuVariant<Gemm<T>> {
  static float tf32(float x) { return float(__half(x)); }

  void run(cudaStream_t) override {
    constexpr std::size_t kRows = Gemm<T>::kRows, kColumns = Gemm<T>::kColumns;
    const std::string& fault = this->fault;
    const std::size_t n = this->n, terms = fault == "one_term" ? n - 1 : n;
    const bool is_tf32 = fault == "tf32";
    for (std::size_t i = 0; i < this->c.size(); ++i) {
      if (fault == "last_columns" && i % kColumns >= kColumns - 3) continue;
      if (fault == "last_row" && i / kColumns == kRows - 1) continue;
      const T *row = this->a.data() + i / kColumns * n, *column = this->b.data() + i % kColumns * n;
      float sum = 0;
      for (std::size_t k = 0; k < terms; ++k) {
        sum += is_tf32 ? tf32(float(row[k])) * tf32(float(column[k]))
                       : float(row[k]) * float(column[k]);
      }
      this->c.data()[i] = T(fault == "off" ? 1.002f * sum : sum);
    }
  }
};

template <class T>
struct Softmax : Base {
  const ladder::Input<T> x = input<T>("x", n);
  const ladder::Output<T> y = output<T>("y", n, Memory::Device, ladder::default_tolerance());

  template <class Sum>
  void softmax(const T* in, T* out, std::size_t terms) const {
    Sum sum = 0;
    for (std::size_t i = 0; i < terms; ++i) sum += std::exp(Sum{float(in[i])});
    for (std::size_t i = 0; i < n; ++i) out[i] = T(float(std::exp(Sum{float(in[i])}) / sum));
  }
  void reference() override { softmax<double>(x.host(), y.host(), n); }
};

template <class T>
struct SoftmaxLoop : ladder::CpuVariant<Softmax<T>> {
  void run(cudaStream_t) override {
    const std::size_t terms = this->parameters.has("fault") ? this->n * 0.95 : this->n;
    this->template softmax<float>(this->x.data(), this->y.data(), terms);
  }
};

template <class T>
struct Copy : Base {
  const ladder::Input<T> x = input<T>("x", {2, n});
  const ladder::Output<float> y = output<float>("y", {2, n});

  void reference() override {
    for (std::size_t i = 0; i < 2 * n; ++i) y.host()[i] = float(x.host()[i]);
  }
};

template <class T>
struct CopyLoop : ladder::CpuVariant<Copy<T>> {
  void run(cudaStream_t) override {
    for (std::size_t i = 0; i < 2 * this->n; ++i) this->y.data()[i] = float(this->x.data()[i]);
  }
};

template <template <class> class V>
std::unique_ptr<ladder::Runnable> make_typed() {
  const std::string& type = ladder::Problem::next_case->text("type");
  if (type == "half") return make<V<__half>>();
  return type == "bf16" ? make<V<__nv_bfloat16>>() : make<V<float>>();
}

}  // namespace gate

std::unique_ptr<ladder::Runnable> ladder::make_variant() {
  using namespace gate;
  if (kind_starts("own_reference")) return make<OwnReference>();
  if (kind_starts("own_work")) return make<OwnWork>();
  if (kind_starts("problem")) return make<Zeros>();
  if (kind_starts("line")) return make<LineLoop>();
  if (kind_starts("special")) return make<SpecialValue>();
  if (kind_starts("gemm")) return make_typed<GemmLoop>();
  if (kind_starts("softmax")) return make_typed<SoftmaxLoop>();
  if (kind_starts("copy_e4m3")) return make<CopyLoop<__nv_fp8_e4m3>>();
  if (kind_starts("copy_e5m2")) return make<CopyLoop<__nv_fp8_e5m2>>();
  if (kind_starts("copy")) return make_typed<CopyLoop>();
  return make<MixLoop>();
}
