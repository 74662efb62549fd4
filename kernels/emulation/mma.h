// Stands in for CUDA's header of the same name: wmma's fragments, dealt out over a warp's lanes.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

inline float __float_to_tf32(float x) {
  return __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu);
}

// CUDA does not say which lane has which element. Here lane l has every 32nd from l, by rows.
template <class Use, int kM, int kN, int kK, class T, class Layout = void>
struct fragment {
  using element_type = T;
  using storage_element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
  static constexpr int kRows = std::is_same_v<Use, matrix_b> ? kK : kM;
  static constexpr int kColumns = std::is_same_v<Use, matrix_a> ? kK : kN;
  static constexpr int num_elements = kRows * kColumns / warpSize;
  static constexpr int num_storage_elements = num_elements;

  storage_element_type x[num_elements];
};

}  // namespace nvcuda::wmma

namespace ladder::emulation {

// Calls `move(element, offset)` for the lane's elements, once the whole warp has arrived.
template <class Fragment, class Move>
void for_each_element(Fragment& fragment, unsigned stride, bool by_columns, Move move) {
  __syncwarp();
  for (int i = 0; i < Fragment::num_elements; ++i) {
    const std::size_t at = i * warpSize + lane();
    const std::size_t row = at / Fragment::kColumns, column = at % Fragment::kColumns;
    move(fragment.x[i], by_columns ? column * stride + row : row * stride + column);
  }
  __syncwarp();
}

// The whole matrix, as the tensor cores read it. It is complete after the warp's next barrier.
template <class Fragment>
const double* assembled(const Fragment& fragment) {
  static double of_warps[32][Fragment::kRows * Fragment::kColumns];
  double* const matrix = of_warps[thread_rank() / warpSize];
  for (int i = 0; i < Fragment::num_elements; ++i) {
    auto element = fragment.x[i];
    if constexpr (std::is_same_v<typename Fragment::element_type, nvcuda::wmma::precision::tf32>) {
      element = __uint_as_float(__float_as_uint(element) & ~0x1fffu);
    }
    matrix[i * warpSize + lane()] = element;
  }
  return matrix;
}

}  // namespace ladder::emulation

namespace nvcuda::wmma {

template <class Fragment>
void fill_fragment(Fragment& fragment, const typename Fragment::storage_element_type& value) {
  for (auto& element : fragment.x) element = value;
}

template <class Fragment>
void load_matrix_sync(Fragment& fragment, const typename Fragment::storage_element_type* from,
                      unsigned stride, layout_t layout) {
  ladder::emulation::for_each_element(fragment, stride, layout == mem_col_major,
                                      [&](auto& element, std::size_t at) { element = from[at]; });
}

template <class Use, int kM, int kN, int kK, class T, class Layout, class Stored>
void load_matrix_sync(fragment<Use, kM, kN, kK, T, Layout>& operand, const Stored* from,
                      unsigned stride) {
  load_matrix_sync(operand, from, stride,
                   std::is_same_v<Layout, col_major> ? mem_col_major : mem_row_major);
}

template <class Fragment>
void store_matrix_sync(typename Fragment::storage_element_type* to, const Fragment& sums,
                       unsigned stride, layout_t layout) {
  ladder::emulation::for_each_element(sums, stride, layout == mem_col_major,
                                      [&](auto element, std::size_t at) { to[at] = element; });
}

template <class D, class A, class B, class C>
void mma_sync(D& d, const A& a, const B& b, const C& c, bool saturates = false) {
  namespace emulation = ladder::emulation;
  const double *left = emulation::assembled(a), *right = emulation::assembled(b);
  __syncwarp();
  for (int i = 0; i < D::num_elements; ++i) {
    const int at = i * warpSize + emulation::lane();
    double sum = c.x[i];
    for (int k = 0; k < A::kColumns; ++k) {
      sum += left[at / D::kColumns * A::kColumns + k] * right[k * D::kColumns + at % D::kColumns];
    }
    if constexpr (std::is_same_v<typename D::element_type, int>) {
      d.x[i] = saturates ? emulation::saturated<int>(sum) : static_cast<int>(std::int64_t(sum));
    } else {
      d.x[i] = sum;
    }
  }
  __syncwarp();
}

}  // namespace nvcuda::wmma
