// Pageable memory: upload, encrypt, download.
//
// The driver stages ordinary memory through its own pinned buffer on one host thread, so expect a
// fraction of the link's rate, and the kernel to be lost in the total.
#include "transfer/round_trip.hpp"

LADDER_VARIANT(transfer::OnPageableMemory<transfer::OneRoundTrip>)
