// Stands in for CUDA's header of the same name, so that g++ runs kernel source on the host.
#pragma once

#define LADDER_EMULATION 1
#define CUDART_VERSION 13000
// The real headers' guards, by which the helpers of NVIDIA's samples know what to define.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

// nvcc gives every .cu file these.
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "atomics.hpp"
#include "declared_only.hpp"
#include "device_functions.hpp"
#include "fibres.hpp"
#include "float_functions.hpp"
#include "integer_functions.hpp"
#include "launches.hpp"
#include "rewritten.hpp"
#include "runtime_api.hpp"
#include "runtime_memory.hpp"
#include "shared_storage.hpp"
#include "streams.hpp"
#include "vector_types.hpp"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __noinline__
#define __maxnreg__(registers)
#define __builtin_assume(condition) static_cast<void>(0)
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
