// CUB: DeviceHistogram::HistogramEven.
//
// It clears the bins itself, with a small kernel that counts in its time.
#include <cub/device/device_histogram.cuh>

#include "histogram/problem.hpp"

struct Baseline : ladder::Variant<Histogram> {
  std::size_t scratch_bytes = 0;
  ladder::Allocation scratch;

  // With no scratch memory yet, CUB only says how much it needs.
  void prepare() override {
    run(nullptr);
    scratch = ladder::Allocation(scratch_bytes, ladder::Memory::Device);
  }
  void run(cudaStream_t stream) override {
    LADDER_CHECK(cub::DeviceHistogram::HistogramEven(scratch.data<void>(), scratch_bytes,
                                                     values.data(), bins.data(), kBins + 1, 0,
                                                     kBins, std::int64_t(size), stream));
  }
};

LADDER_VARIANT(Baseline)
