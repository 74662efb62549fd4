// Hopper's tensor memory accelerator (TMA), and the barriers on which its loads complete.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>

#include <stdexcept>

#include "harness/cuda.hpp"

constexpr int kBoxColumns = 64;  // 128 bytes, the widest swizzle

// Describes a row-major matrix that moves in boxes. In shared memory, piece p of a box's row r lies
// at p ^ r % 8. Past the matrix's edges, loads give zeros and stores do nothing.
inline CUtensorMap tensor_map(const half* matrix, unsigned rows, unsigned columns,
                              unsigned box_rows) {
  void* encode;  // from the driver, which is thus not needed for linking
  LADDER_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000,
                                                cudaEnableDefault));
  const cuuint64_t extents[] = {columns, rows}, row_bytes = columns * sizeof(half);
  const cuuint32_t box[] = {kBoxColumns, box_rows}, steps[] = {1, 1};
  CUtensorMap map;
  const CUresult result = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encode)(
      &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, const_cast<half*>(matrix), extents, &row_bytes, box,
      steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
      CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (result != CUDA_SUCCESS) throw std::runtime_error("cuTensorMapEncodeTiled failed");
  return map;
}

LADDER_INLINE unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// An mbarrier. A phase ends once all have arrived and all expected bytes have landed.
struct Barrier {
  std::uint64_t state;

  LADDER_INLINE void init(unsigned arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(this)),
                 "r"(arrivals));
  }
  LADDER_INLINE void arrive_expecting(unsigned bytes) {
    asm volatile(
        "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(this)),
        "r"(bytes)
        : "memory");
  }
  // At the same barrier in that block of the cluster.
  LADDER_INLINE void arrive_in(unsigned block) {
    asm volatile(
        "{ .reg .b32 there; mapa.shared::cluster.u32 there, %0, %1;"
        " mbarrier.arrive.shared::cluster.b64 _, [there]; }" ::"r"(shared_address(this)),
        "r"(block)
        : "memory");
  }
  LADDER_INLINE void wait(unsigned phase) {
    for (unsigned has_ended = 0; !has_ended;) {
      asm volatile(
          "{ .reg .pred ended; mbarrier.try_wait.parity.shared::cta.b64 ended, [%1], %2;"
          " selp.u32 %0, 1, 0, ended; }"
          : "=r"(has_ended)
          : "r"(shared_address(this)), "r"(phase % 2)
          : "memory");
    }
  }
};

LADDER_INLINE void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// Makes this thread's writes to shared memory visible to TMA.
LADDER_INLINE void fence_for_tma() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

LADDER_INLINE void load_box(void* to, const CUtensorMap& map, int row, int column,
                            Barrier& landed) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(to)),
      "l"(&map), "r"(column), "r"(row), "r"(shared_address(&landed))
      : "memory");
}

// The same into both blocks of a cluster, with one read of L2.
LADDER_INLINE void multicast_box(void* to, const CUtensorMap& map, int row, int column,
                                 Barrier& landed) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(to)),
      "l"(&map), "r"(column), "r"(row), "r"(shared_address(&landed)), "h"(std::uint16_t{0b11})
      : "memory");
}

LADDER_INLINE void store_box(const void* from, const CUtensorMap& map, int row, int column) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
      " cp.async.bulk.commit_group;" ::"l"(&map),
      "r"(column), "r"(row), "r"(shared_address(from))
      : "memory");
}

// Until all but this thread's last kPending stores have read their boxes.
template <int kPending>
LADDER_INLINE void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(kPending) : "memory");
}
