// T-tables: one 32-bit lookup does a byte's SubBytes and MixColumns.
//
// A round falls from 48 lookups to 16. But a warp's 32 random indices now spread over 256 words in
// 32 banks, and the fullest bank sets the pace: expect about three wavefronts for each lookup.
#include "aes/one_copy.hpp"
#include "aes/problem.hpp"

using namespace aes;

struct Step : ladder::Variant<Problem> {
  void run(cudaStream_t stream) override { launch_one_copy(mode, job(), stream); }
};

LADDER_VARIANT(Step)
