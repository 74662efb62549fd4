// The execution model: a block's threads are fibres, and blocks run one after another.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vector_types.hpp"

// Set for the running fibre.
extern dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

namespace ladder::emulation {

// Runs `kernel(arguments)` once for each thread. An error is left for cudaGetLastError.
void run_grid(dim3 grid, dim3 block, std::size_t shared_bytes, bool has_opted_in,
              void (*kernel)(void*), void* arguments);

// Whether the blocks of later grids start with their last warp. Lanes always go in order.
void reverse_warps(bool reversed);

// For the first line of a kernel, with the arguments of its __launch_bounds__. If the block is
// too large, the kernel must return, and the launch fails.
bool beyond_launch_bounds(std::size_t threads, std::size_t blocks = 0, std::size_t cluster = 0);

// Counts a __shared__ declaration towards the running block's limit. Returns true.
bool count_static_shared(std::size_t bytes);

bool in_kernel();
void* dynamic_shared_memory();
unsigned thread_rank();  // within the block
unsigned lane();
void let_others_run();  // outside a kernel, it does nothing
void block_barrier();
void warp_barrier(unsigned mask);
// For the `count` threads from rank `first`, which must all arrive.
void range_barrier(unsigned first, unsigned count);
// PTX's barrier `number`, which opens once `warps` warps have arrived, whether they wait or not.
void named_barrier(unsigned number, unsigned warps, bool waits);

// Every lane of `mask` offers a value and gets that of `source_lane`.
std::uint64_t warp_exchange(unsigned mask, std::uint64_t value, unsigned source_lane);
// Every lane of `mask` gets all the values. Returns the lanes that took part.
unsigned warp_gather(unsigned mask, std::uint64_t value, std::uint64_t (&offered)[warpSize]);
// The lanes that reach this line of the source before they wait for anything else.
unsigned lanes_arriving_at(int line);

}  // namespace ladder::emulation
