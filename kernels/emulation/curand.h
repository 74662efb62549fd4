// Declares cuRAND's common host calls and defines none, like cublas_v2.h.
#pragma once

using curandGenerator_t = struct curandGenerator_st*;
enum curandStatus_t { CURAND_STATUS_SUCCESS };
enum curandRngType_t {
  CURAND_RNG_PSEUDO_DEFAULT,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MTGP32,
  CURAND_RNG_PSEUDO_PHILOX4_32_10,
};

curandStatus_t curandCreateGenerator(...), curandDestroyGenerator(...), curandSetStream(...),
    curandSetPseudoRandomGeneratorSeed(...), curandGenerate(...), curandGenerateUniform(...),
    curandGenerateUniformDouble(...), curandGenerateNormal(...), curandGenerateNormalDouble(...);
