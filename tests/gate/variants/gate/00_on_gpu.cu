// Kernels that are right, or wrong in one way each.
#include <cuda_bf16.h>

#include "device/launch.cuh"
#include "gate/problems.hpp"
#include "harness/stream.hpp"

namespace gate {

using ladder::cover;
using ladder::launch;

__global__ void mix(const unsigned* in, unsigned* out, std::size_t n, int rounds) {
  if (const std::size_t i = ladder::global_thread_index(); i < n) out[i] = mixed(in[i], rounds);
}

// Long enough that the stop event cannot be mistaken for its end.
__global__ void dawdle() {
#ifndef LADDER_EMULATION
  for (const long long start = clock64(); clock64() - start < 400'000;) {
  }
#endif
}

__global__ void poke(unsigned* at) { *at = 0; }

struct MixStep : ladder::Variant<Mix> {
  ladder::Stream side;
  ladder::Event forked, joined;
  ladder::Allocation kept;
  int calls = 0;

  void compute(unsigned* to, cudaStream_t stream) const {
    launch(mix, cover(n, 256), stream, in.data(), to, n, rounds);
  }

  void hand_in(cudaStream_t stream) const {
    LADDER_CHECK(cudaMemcpyAsync(out.data(), kept.data(), 4 * n, cudaMemcpyDefault, stream));
  }

  void prepare() override {
    kept = {4 * n, ladder::Memory::Device};
    if (kind == "in_prepare" || kind == "constant") compute(kept.data<unsigned>(), nullptr);
    if (kind == "repacks") launch(poke, {1, 1}, nullptr, const_cast<unsigned*>(in.data()));
  }

  void run_on_side_stream(cudaStream_t stream) const {
    if (kind == "side_joined" || kind == "side_forked_only") {
      forked.record(stream);
      forked.hold(side);
      launch(dawdle, {1, 1}, side);
    }
    compute(out.data(), side);
    if (kind == "side_waited_for") side.wait();
    if (kind != "side_joined" && kind != "side_joined_only") return;
    joined.record(side);
    joined.hold(stream);
  }

  void run(cudaStream_t stream) override {
    ++calls;
    if (kind_starts("side")) return run_on_side_stream(stream);
    if (kind == "default_stream") return compute(out.data(), nullptr);
    if (kind == "idle_later" && calls > 8) return;
    if (kind == "in_prepare" || kind == "constant") return hand_in(stream);
    if (kind == "cached") {
      if (calls == 1) compute(kept.data<unsigned>(), stream);
      return hand_in(stream);
    }
    if (kind == "one_call_behind") {
      hand_in(stream);
      return compute(kept.data<unsigned>(), stream);
    }
    if (kind == "copies_expected") static_cast<void>(out.host());
    compute(out.data(), stream);
    if (kind == "waits") LADDER_CHECK(cudaStreamSynchronize(stream));
    if (kind == "far_overrun") launch(poke, {1, 1}, stream, out.data() + n + 16 * 1024);
    if (kind == "far_underrun") launch(poke, {1, 1}, stream, out.data() - 16 * 1024);
    if (kind == "in_place") launch(poke, {1, 1}, stream, const_cast<unsigned*>(in.data()));
  }
};

__global__ void saxpy(const float* x, float* y, std::size_t n) {
  if (const std::size_t i = ladder::global_thread_index(); i < n) y[i] += 2 * x[i];
}

struct Saxpy : Base {
  const ladder::Input<float> x = input<float>("x", n);
  const ladder::InOut<float> y = kind == "saxpy" ? inout<float>("y", n) : output<float>("y", n);

  void reference() override {
    for (std::size_t i = 0; i < n; ++i) y.host()[i] += 2 * x.host()[i];
  }
};

struct SaxpyStep : ladder::Variant<Saxpy> {
  void run(cudaStream_t stream) override {
    launch(saxpy, cover(n, 256), stream, x.data(), y.data(), n);
  }
};

constexpr unsigned kBins = 16;

__global__ void count(const unsigned* values, unsigned* bins, std::size_t n) {
  if (const std::size_t i = ladder::global_thread_index(); i < n) atomicAdd(bins + values[i], 1);
}

// Without `generate`, its values would index far beyond the bins.
struct Histogram : Base {
  const ladder::Input<unsigned> values = input<unsigned>("values", n);
  const ladder::Output<unsigned> bins =
      kind == "histogram" ? zeroed<unsigned>("bins", kBins) : output<unsigned>("bins", kBins);

  void generate(std::uint64_t) override {
    for (std::size_t i = 0; i < n; ++i) values.writable()[i] %= kBins;
  }
  void reference() override {
    for (std::size_t i = 0; i < n; ++i) ++bins.host()[values.host()[i]];
  }
};

struct HistogramStep : ladder::Variant<Histogram> {
  void run(cudaStream_t stream) override {
    launch(count, cover(n, 256), stream, values.data(), bins.data(), n);
  }
};

__global__ void add_up(const __nv_bfloat16* x, float* total, std::size_t n) {
  const std::size_t i = ladder::global_thread_index();
  if (i < n) atomicAdd(total, 1.1f * __bfloat162float(x[i]));
}

// On a GPU its result differs from call to call, in the last bits.
struct Sum : Base {
  const ladder::Input<__nv_bfloat16> x = input<__nv_bfloat16>("x", n);
  const ladder::Output<float> total =
      zeroed<float>("total", 1, ladder::Memory::Device, ladder::default_tolerance());

  void reference() override {
    double sum = 0;
    for (std::size_t i = 0; i < n; ++i) sum += 1.1 * __bfloat162float(x.host()[i]);
    total.host()[0] = sum;
  }
};

struct SumStep : ladder::Variant<Sum> {
  void run(cudaStream_t stream) override {
    launch(add_up, cover(n, 256), stream, x.data(), total.data(), n);
  }
};

// Its reference changes an input, once, as problems did before there was `generate`.
struct Completed : Mix {
  bool is_complete = false;

  void complete() {
    if (std::exchange(is_complete, true)) return;
    const_cast<unsigned*>(in.host())[0] = 7;
    LADDER_CHECK(cudaMemcpy(const_cast<unsigned*>(in.data()), in.host(), 4, cudaMemcpyDefault));
  }
  void reference() override {
    complete();
    Mix::reference();
  }
};

struct CompletedStep : ladder::Variant<Completed> {
  void prepare() override {
    if (kind == "completed_twice") complete();
  }
  void run(cudaStream_t stream) override {
    launch(mix, cover(n, 256), stream, in.data(), out.data(), n, rounds);
  }
};

}  // namespace gate

std::unique_ptr<ladder::Runnable> ladder::make_variant() {
  using namespace gate;
  if (kind_starts("saxpy")) return make<SaxpyStep>();
  if (kind_starts("histogram")) return make<HistogramStep>();
  if (kind_starts("sum")) return make<SumStep>();
  if (kind_starts("completed")) return make<CompletedStep>();
  return make<MixStep>();
}
