// C = A B' by cuBLAS, for row-major matrices.
#pragma once

#include <cublas_v2.h>

#include <stdexcept>
#include <string>

inline void check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("cuBLAS: ") + cublasGetStatusString(status));
}

inline void cublas_multiply(const half* a, const half* b, half* c, int m, int n, int k,
                            cudaStream_t stream) {
  static const cublasHandle_t handle = [] {
    cublasHandle_t made;
    check(cublasCreate(&made));
    // Where it splits k, the partial sums must stay in fp32 too.
    check(cublasSetMathMode(made, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
    return made;
  }();
  const float one = 1, zero = 0;
  check(cublasSetStream(handle, stream));
  // cuBLAS reads by columns, and so sees each matrix transposed: C' = B A'.
  check(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, m, k, &one, b, CUDA_R_16F, k, a,
                     CUDA_R_16F, k, &zero, c, CUDA_R_16F, n, CUBLAS_COMPUTE_32F,
                     CUBLAS_GEMM_DEFAULT));
}
