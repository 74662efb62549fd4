// Stands in for CUDA's header of the same name, with its most used constants.
#pragma once

#include <float.h>
#include <math.h>

#define CUDART_INF HUGE_VAL
#define CUDART_INF_F HUGE_VALF
#define CUDART_NAN __builtin_nan("")
#define CUDART_NAN_F NAN
#define CUDART_MAX_NORMAL_F FLT_MAX
#define CUDART_PI M_PI
#define CUDART_PI_F static_cast<float>(M_PI)
#define CUDART_L2E_F static_cast<float>(M_LOG2E)
#define CUDART_LN2_F static_cast<float>(M_LN2)
#define CUDART_SQRT_HALF_F static_cast<float>(M_SQRT1_2)
