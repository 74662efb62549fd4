// The tuned kernel: a thread a stream, with the state in registers and the output through a tile.
//
// One block stays on each SM, so that its tables are filled once. Its warps share nothing else, and
// each takes 32 streams at a time. thread_a_stream.cuh says what a `Generator` is.
#pragma once

#include "device/ptx.cuh"
#include "streams/tables.cuh"
#include "streams/tile.cuh"

namespace streams {

constexpr unsigned kLineBytes = 128;

// How a block spends its shared memory.
struct Shape {
  unsigned row_bytes;    // of a stream, written in one go; a multiple of 64
  unsigned warps;        // each has a tile
  unsigned copies = 32;  // of the tables
};

template <class Generator, unsigned kMostWarps>
__global__ void __launch_bounds__(32 * kMostWarps, 1)
    tiled(const Job job, const Shape shape, bool prefetches) {
  using Tables = typename Generator::Tables;
  const Tables tables(shape.copies);
  // The shuffle tells the compiler that the loops below do not diverge.
  const unsigned lane = threadIdx.x % 32, warp = __shfl_sync(~0u, threadIdx.x / 32, 0);
  const Tile tile(ladder::dynamic_shared<Byte>() + shape.copies * Tables::kBytesPerCopy +
                      warp * tile_bytes(shape.row_bytes),
                  shape.row_bytes);

#pragma unroll 1
  for (std::size_t first = 32 * (warp * gridDim.x + blockIdx.x); first < job.streams;
       first += ladder::grid_thread_count()) {
    const unsigned rows = min(job.streams - first, std::size_t{32});
    // Spare lanes repeat the last stream, into rows that are not drained.
    const std::size_t stream = first + min(lane, rows - 1);
    const auto expect_row = [&](std::size_t at) {
#pragma unroll 1
      for (const std::size_t end = min(at + shape.row_bytes, job.bytes); at < end;
           at += kLineBytes) {
        ladder::prefetch_to_l2(job.in + stream * job.bytes + at);
      }
    };
    if (prefetches) expect_row(0);
    // With short streams, waiting for the next key would take as long as using it.
    if (const std::size_t next = stream + ladder::grid_thread_count(); next < job.streams) {
      ladder::prefetch_to_l2(job.key(next));
      ladder::prefetch_to_l2(job.iv(next));
    }

    Generator generator(job, stream, tables);
#pragma unroll 1
    for (std::size_t done = 0; done < job.bytes; done += shape.row_bytes) {
      const unsigned bytes = min(job.bytes - done, std::size_t{shape.row_bytes});
      const unsigned calls = ladder::divide_up(bytes, Generator::kPieces * kPieceBytes);
#pragma unroll(Generator::kUnroll)
      for (unsigned call = 0; call < calls; ++call) {
        uint4 keystream[Generator::kPieces];
        generator.next(keystream);
#pragma unroll
        for (unsigned i = 0; i < Generator::kPieces; ++i) {
          tile.own_row()[call * Generator::kPieces + i] = keystream[i];
        }
      }
      if (prefetches) expect_row(done + bytes);
      tile.drain(job, first * job.bytes + done, rows, bytes);
    }
  }
}

// The wanted shape, cut down to the streams' length and to `shared_bytes`. Warps go first, down to
// one for each of the SM's schedulers; then the rows, down to a line; then the copies.
constexpr Shape fitted(Shape shape, std::size_t stream_bytes, unsigned bytes_per_copy,
                       unsigned shared_bytes) {
  constexpr unsigned kRowStep = 64, kSchedulers = 4;
  const auto needs = [&](unsigned row_bytes) {
    return shape.copies * bytes_per_copy + kSchedulers * tile_bytes(row_bytes);
  };
  while (shape.copies > 1 && needs(kLineBytes) > shared_bytes) shape.copies /= 2;
  while (shape.row_bytes > kRowStep &&
         (needs(shape.row_bytes) > shared_bytes || shape.row_bytes - kRowStep >= stream_bytes)) {
    shape.row_bytes -= kRowStep;
  }
  const unsigned room =
      (shared_bytes - shape.copies * bytes_per_copy) / tile_bytes(shape.row_bytes);
  if (room < shape.warps) shape.warps = room;
  return shape;
}

// Four tables fit even Turing's 64 KiB, beside a warp for each scheduler.
static_assert(fitted({1024, 16}, 1024, 4 * 256 * sizeof(Word), 64 << 10).warps >= 4);

template <class Generator, unsigned kRowBytes, unsigned kMostWarps, unsigned kCopies = 32>
void launch_tiled(const Job& job, cudaStream_t stream) {
  static_assert(kRowBytes % 64 == 0 && kMostWarps <= 32);
  constexpr unsigned kBytesPerCopy = Generator::Tables::kBytesPerCopy;
  if (job.streams == 0) return;
  Shape shape = fitted({kRowBytes, kMostWarps, kCopies}, job.bytes, kBytesPerCopy,
                       ladder::max_shared_bytes_per_block());

  // As few turns as those warps allow, and then as few warps, so that the last turn is full too.
  const std::size_t groups = ladder::divide_up(job.streams, 32),
                    sms = ladder::multiprocessor_count();
  const unsigned blocks = groups < sms ? groups : sms;
  const std::size_t turns = ladder::divide_up(groups, blocks * shape.warps);
  shape.warps = ladder::divide_up(groups, blocks * turns);

  // The message can be fetched while its keystream is made, if L2 will still hold it by then.
  const std::size_t rows = turns > 1 ? 32 * blocks * shape.warps : job.streams;
  const bool prefetches = job.in && rows * shape.row_bytes <= ladder::l2_cache_bytes() / 4;

  const std::size_t shared =
      shape.copies * kBytesPerCopy + shape.warps * tile_bytes(shape.row_bytes);
  ladder::launch(tiled<Generator, kMostWarps>, {blocks, 32 * shape.warps, shared}, stream, job,
                 shape, prefetches);
}

}  // namespace streams
