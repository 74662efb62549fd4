// Bitsliced: logic gates instead of lookups, on eight blocks a thread.
//
// A word holds one bit of 32 bytes, so one LOP3 is a gate of 32 S-boxes. There is no table, not
// even for CTR's cached rounds, and no address or branch depends on the key or the data. The
// transposes in and out are part of the kernel, and ShiftRows runs on the FMA pipe. Expect it to be
// slower than step 08, with the ALU pipe full and the shared-memory pipe idle: the opposite of the
// tables, which is what step 11 needs.
#include "aes/bitsliced.cuh"

#include "aes/problem.hpp"

using namespace aes;

struct Step : ladder::Variant<Problem> {
  SlicedKeys keys;

  std::vector<ladder::Demand> demands() const override {
    const double each = sliced_operations(mode, job().keys.rounds, kSlicedShifts);
    return {{"copy", work().amount}, {"alu", work().amount / kBlockBytes * each}};
  }

  void prepare() override { keys = SlicedKeys(job().keys); }
  void run(cudaStream_t stream) override { launch_bitsliced(mode, job(), keys, stream); }
};

LADDER_VARIANT(Step)
