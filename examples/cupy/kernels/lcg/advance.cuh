// The one kernel that both variants launch.
extern "C" __global__ void advance(const unsigned* seeds, unsigned* states, unsigned n,
                                   unsigned steps, unsigned multiplier) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned state = seeds[i];
  for (unsigned step = 0; step < steps; ++step) state = state * multiplier + 1;
  states[i] = state;
}
