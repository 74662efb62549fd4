// Often included out of habit. The emulation has only what cuda_runtime.h offers.
#pragma once

#include "cuda_runtime.h"
