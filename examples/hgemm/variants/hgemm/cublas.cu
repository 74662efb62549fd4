// cuBLAS: cublasGemmEx, summing in fp32.
#include "hgemm/cublas.hpp"
#include "hgemm/problem.hpp"

struct Baseline : ladder::Variant<Hgemm> {
  void run(cudaStream_t stream) override {
    cublas_multiply(a.data(), b.data(), c.data(), m, n, k, stream);
  }
};

LADDER_VARIANT(Baseline)
