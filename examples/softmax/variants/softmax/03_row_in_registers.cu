// The row in registers: each element is loaded once, and goes through exp once.
//
// A thread starts all its loads before it uses the first. What is left is a copy with some
// arithmetic beside it, so device memory is the limit.
#include "softmax/block_reduce.cuh"
#include "softmax/problem.hpp"
#include "softmax/row_pieces.cuh"

constexpr int kPieces = 4;  // for each thread: 32 floats, of the 64 registers that it may have
constexpr int kMostThreads = 1024;
constexpr unsigned kMinusInfinities = 0xff80ff80;  // two, which add nothing to a maximum or a sum

__global__ void __launch_bounds__(kMostThreads) softmax(const bf16* x, bf16* y, int columns) {
  const Row row(columns);
  float edge = row.has_edge ? float{x[row.edge]} : -INFINITY;
  Piece pieces[kPieces];
  for (int i = 0; i < kPieces; ++i) {
    const int number = threadIdx.x + i * blockDim.x;
    pieces[i] = {kMinusInfinities, kMinusInfinities, kMinusInfinities, kMinusInfinities};
    if (number < row.pieces) pieces[i] = load(x + row.piece(number));
  }

  float values[kPieces][kPerPiece], highest = edge;
  for (int i = 0; i < kPieces; ++i) {
    unpack(pieces[i], values[i]);
    for (const float value : values[i]) highest = fmaxf(highest, value);
  }
  highest = block_reduce(highest, Max());

  float sum = edge = __expf(edge - highest);
  for (auto& piece : values) {
    for (float& value : piece) sum += value = __expf(value - highest);
  }
  const float scale = 1 / block_reduce(sum, Sum());

  if (row.has_edge) y[row.edge] = edge * scale;
  for (int i = 0; i < kPieces; ++i) {
    const int number = threadIdx.x + i * blockDim.x;
    if (number < row.pieces) store(values[i], scale, y + row.piece(number));
  }
}

struct Step : ladder::Variant<Softmax> {
  const int threads = 32 * ladder::divide_up(columns, 32 * kPieces * kPerPiece);

  std::string skip() const override {
    return threads > kMostThreads ? "the row does not fit a block's registers" : "";
  }
  void run(cudaStream_t stream) override {
    softmax<<<rows, threads, 0, stream>>>(x.data(), y.data(), columns);
  }
};

LADDER_VARIANT(Step)
