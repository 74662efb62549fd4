// Asks L2 to keep its input, by a persisting access window on the stream.
#include "walk/problem.hpp"

__global__ void sum_up(const walk::Byte* bytes, std::size_t size, unsigned* sum) {
  *sum = walk::sum_along(bytes, size);
}

struct Step : ladder::Variant<walk::Problem> {
  void prepare() override {
    LADDER_CHECK(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 4 * size));
  }

  void run(cudaStream_t stream) override {
    cudaStreamAttrValue value{};
    value.accessPolicyWindow = {const_cast<walk::Byte*>(bytes.data()), size, 1,
                                cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    LADDER_CHECK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    ladder::launch(sum_up, {1, 1}, stream, bytes.data(), size, sum.data());
  }
};

LADDER_VARIANT(Step)
