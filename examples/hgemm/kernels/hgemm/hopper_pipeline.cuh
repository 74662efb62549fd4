// A ring of slices in shared memory, which one thread fills by TMA and two warpgroups multiply.
#pragma once

#include "device/launch.cuh"
#include "hgemm/problem.hpp"
#include "hgemm/wgmma.cuh"

constexpr int kRows = 128, kColumns = 256;  // of a tile of C: all the sums that the registers hold
constexpr int kConsumerWarps = 8;           // each has 16 rows of the tile
constexpr int kProducer = 32 * kConsumerWarps, kThreads = kProducer + 32;
constexpr int kStages = 4;  // of 48 KiB

struct Slice {
  half a[kRows][kBoxColumns], b[2][kColumns / 2][kBoxColumns];
};

struct alignas(1024) SharedMemory {  // the swizzle follows the address's bits
  Slice slices[kStages];
  half2 outgoing[kConsumerWarps][2][16][kBoxColumns / 2];
  Barrier full[kStages], empty[kStages];
};
constexpr std::size_t kSharedBytes = sizeof(SharedMemory) + alignof(SharedMemory);

struct Matrices {
  CUtensorMap a, b, c;
  int m, n, k;
};

// The blocks of a cluster have tiles below each other, and so the same slices of B.
template <int kCluster>
class Pipeline {
 public:
  LADDER_INLINE explicit Pipeline(const Matrices& matrices) : matrices_(matrices) {
    if (threadIdx.x < kStages) {
      shared_.full[threadIdx.x].init(1);
      shared_.empty[threadIdx.x].init(kCluster * kConsumerWarps);
      fence_for_tma();
    }
    kCluster > 1 ? sync_cluster() : __syncthreads();
  }

  LADDER_INLINE bool is_consumer() const { return warp_ < kConsumerWarps; }

  // For the producer.
  LADDER_INLINE void load_tile(int top, int left) {
    for (int along = 0; along < matrices_.k; along += kBoxColumns, ++turn_) {
      Slice& slice = shared_.slices[turn_ % kStages];
      Barrier& full = shared_.full[turn_ % kStages];
      if (turn_ >= kStages) shared_.empty[turn_ % kStages].wait(turn_ / kStages - 1);
      full.arrive_expecting(sizeof slice);
      load_box(slice.a, matrices_.a, top, along, full);
      if constexpr (kCluster > 1) {
        const int own = blockIdx.x % 2;
        multicast_box(slice.b[own], matrices_.b, left + own * kColumns / 2, along, full);
      } else {
        load_box(slice.b[0], matrices_.b, left, along, full);
        load_box(slice.b[1], matrices_.b, left + kColumns / 2, along, full);
      }
    }
  }

  // For the consumers. A slice's products start before those of the last have ended.
  LADDER_INLINE void multiply_tile(Sums& sums) {
    for (int along = 0; along < matrices_.k; along += kBoxColumns, ++turn_) {
      const Slice& slice = shared_.slices[turn_ % kStages];
      shared_.full[turn_ % kStages].wait(turn_ / kStages);
      start_products(sums, slice.a[warp_ / 4 * 64], slice.b[0][0], along > 0);
      wait_for_all_but_last_group();
      if (along > 0) release(turn_ - 1);
    }
    wait_for_sums(sums);
    release(turn_ - 1);
  }

  // A warp rounds its rows into two boxes in turn, and leaves the rest to TMA.
  LADDER_INLINE void store_tile(const Sums& sums, int top, int left) {
#pragma unroll
    for (int box = 0; box < kColumns / kBoxColumns; ++box) {
      auto& rows = shared_.outgoing[warp_][box % 2];
      if (lane_ == 0) wait_for_stores<1>();
      __syncwarp();
#pragma unroll
      for (int i = 0; i < 16; ++i) {
        const int row = lane_ / 4 + i % 2 * 8, piece = i / 2 ^ lane_ / 4, first = 32 * box + 2 * i;
        rows[row][4 * piece + lane_ % 4] = __floats2half2_rn(sums[first], sums[first + 1]);
      }
      fence_for_tma();
      __syncwarp();
      if (lane_ == 0) store_box(rows, matrices_.c, top + 16 * warp_, left + box * kBoxColumns);
    }
  }

  // Shared memory must outlast the stores from it, and the other block's arrivals in it.
  LADDER_INLINE void finish() {
    wait_for_stores<0>();
    if (kCluster > 1) sync_cluster();
  }

 private:
  LADDER_INLINE void release(unsigned turn) {
    if (lane_ < kCluster) shared_.empty[turn % kStages].arrive_in(lane_);
  }

  static LADDER_INLINE SharedMemory& aligned_shared_memory() {
    char* const start = ladder::dynamic_shared<char>();
    return *reinterpret_cast<SharedMemory*>(start + -shared_address(start) % alignof(SharedMemory));
  }

  const Matrices& matrices_;
  SharedMemory& shared_ = aligned_shared_memory();
  // The shuffle tells the compiler that all lanes agree, so descriptors go in uniform registers.
  const int warp_ = __shfl_sync(~0u, threadIdx.x / 32, 0), lane_ = threadIdx.x % 32;
  unsigned turn_ = 0;  // the slices that this thread has loaded or multiplied
};

// What the steps for Hopper share on the host.
struct HopperStep : ladder::Variant<Hgemm> {
  Matrices matrices;

  // The maps hold addresses, which stay the same between calls, and no content.
  void prepare() override {
    matrices = {tensor_map(a.data(), m, k, kRows),
                tensor_map(b.data(), n, k, kColumns / 2),
                tensor_map(c.data(), m, n, 16),
                m,
                n,
                k};
  }
};
