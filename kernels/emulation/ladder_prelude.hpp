// What a source gets in any case if it includes harness/problem.hpp. The build precompiles this.
#include <cuda_runtime.h>

// After CUDA's header, as in such a source.
#include <memory>
#include <string>
#include <vector>
