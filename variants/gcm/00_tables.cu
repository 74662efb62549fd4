// GHASH by tables: Horner's rule as the specification has it, one thread for a message.
//
// The cipher is the hybrid CTR of the study aes. A product with H is 32 lookups in a table that the
// thread block makes from H. Each product needs the one before, so expect one lane of one SM to do
// nearly all the work.
#include "gcm/product_table.cuh"
#include "gcm/step.cuh"
#include "gcm/terms.cuh"

using namespace gcm;

__global__ void hash(const Batch batch, const Secrets secrets) {
  __shared__ ProductTable table;
  const Word message = blockIdx.x;
  const Element h = secrets.at<Element>(Secrets::kH, message);
  table.fill(h);
  if (threadIdx.x > 0) return;
  const std::size_t length = batch.length(message), blocks = length / kBlockBytes;
  Element sum{};
  for (std::size_t i = 0; i < blocks; ++i) {
    sum = table.times(sum) ^ element_of(load_block(batch.ciphertext_of(message), i));
  }
  Element& tag = secrets.at<Element>(Secrets::kTag, message);
  tag = tag ^ times_power<Portable>(sum, h, exponent_before(blocks, length));
}

struct Step : TwoPasses {
  // Each block of a message waits for a lookup that needs the block before.
  std::vector<ladder::Demand> demands() const override {
    auto all = TwoPasses::demands();
    all.push_back({"lookup-chain", blocks() / messages});
    return all;
  }

  void launch_hash(cudaStream_t stream) const override {
    const ladder::Grid grid{static_cast<unsigned>(messages), ProductTable::kEntries};
    ladder::launch(hash, grid, stream, batch(), secrets());
  }
};

LADDER_VARIANT(Step)
