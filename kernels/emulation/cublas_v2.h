// Declares cuBLAS's common calls, and defines none. A file builds as long as its variant cannot
// reach them, as when only the file's own main() does.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

enum cudaDataType { CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_64F, CUDA_R_8I, CUDA_R_32I };
using cudaDataType_t = cudaDataType;

using cublasHandle_t = struct cublasContext*;
enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED,
  CUBLAS_STATUS_INVALID_VALUE,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR,
  CUBLAS_STATUS_EXECUTION_FAILED,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR,
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT, CUBLAS_GEMM_DEFAULT_TENSOR_OP };
enum cublasMath_t {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION,
};
enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F,
  CUBLAS_COMPUTE_32F,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_32I,
};

const char *cublasGetStatusString(...), *cublasGetStatusName(...);
cublasStatus_t cublasCreate(...), cublasDestroy(...), cublasSetStream(...), cublasSetMathMode(...),
    cublasSetPointerMode(...), cublasSetVector(...), cublasGetVector(...), cublasSetMatrix(...),
    cublasGetMatrix(...), cublasSaxpy(...), cublasDaxpy(...), cublasSdot(...), cublasDdot(...),
    cublasSscal(...), cublasSgemv(...), cublasDgemv(...), cublasSgeam(...), cublasHgemm(...),
    cublasSgemm(...), cublasDgemm(...), cublasGemmEx(...), cublasSgemmBatched(...),
    cublasSgemmStridedBatched(...), cublasGemmStridedBatchedEx(...);
