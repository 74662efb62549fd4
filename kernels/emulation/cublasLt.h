// Declares cuBLASLt's handle and defines nothing, like cublas_v2.h.
#pragma once

#include "cublas_v2.h"

using cublasLtHandle_t = struct cublasLtContext*;

cublasStatus_t cublasLtCreate(...), cublasLtDestroy(...);
