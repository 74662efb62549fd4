// Multi-copy tables: a copy of every entry in each of the 32 banks.
//
// A lane reads only its own bank, so bank conflicts should vanish. The price is 128 KiB of tables,
// which every thread block fills again, and several instructions for each address. Expect the
// issue slots to fill before the shared-memory pipe does.
#include "aes/multi_copy.cuh"

#include "aes/table_variant.hpp"

using namespace aes;

struct Step : TableVariant<sizeof(MultiCopyTables)> {
  void run(cudaStream_t stream) override { launch_multi_copy(mode, job(), stream); }
};

LADDER_VARIANT(Step)
