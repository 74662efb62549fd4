// Wide loads: 16 bytes a thread.
//
// An eighth of the loads and stores move the same data. A ragged row's first and last elements go
// one by one. The second and third pass still load the row again, from the caches.
#include "softmax/block_reduce.cuh"
#include "softmax/problem.hpp"
#include "softmax/row_pieces.cuh"

constexpr int kThreads = 256;

__global__ void softmax(const bf16* x, bf16* y, int columns) {
  const Row row(columns);
  const float edge = row.has_edge ? float{x[row.edge]} : -INFINITY;
  float values[kPerPiece];

  float highest = edge;
  for (int i = threadIdx.x; i < row.pieces; i += kThreads) {
    unpack(load(x + row.piece(i)), values);
    for (const float value : values) highest = fmaxf(highest, value);
  }
  highest = block_reduce(highest, Max());

  float sum = __expf(edge - highest);
  for (int i = threadIdx.x; i < row.pieces; i += kThreads) {
    unpack(load(x + row.piece(i)), values);
    for (const float value : values) sum += __expf(value - highest);
  }
  const float scale = 1 / block_reduce(sum, Sum());

  if (row.has_edge) y[row.edge] = __expf(edge - highest) * scale;
  for (int i = threadIdx.x; i < row.pieces; i += kThreads) {
    unpack(load(x + row.piece(i)), values);
    for (float& value : values) value = __expf(value - highest);
    store(values, scale, y + row.piece(i));
  }
}

struct Step : ladder::Variant<Softmax> {
  void run(cudaStream_t stream) override {
    softmax<<<rows, kThreads, 0, stream>>>(x.data(), y.data(), columns);
  }
};

LADDER_VARIANT(Step)
