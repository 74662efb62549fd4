// Dispatch: the right kernels for the batch, the GPU and the toolkit.
//
// Long messages go to the hybrid, and all others to the batched kernel. Where clmad is missing or
// slow, tensor cores hash long messages, and integer products the rest. Expect the better of the
// two steps before on every case. This is gcm::run, which other programs can call.
#include "gcm/dispatch_step.cuh"

struct Step : gcm::DispatchStep {};

LADDER_VARIANT(Step)
