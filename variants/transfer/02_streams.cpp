// Streams: a chunk on each, so that both copy engines and the kernel work at once.
//
// Only the first upload and the last download run alone, so more streams come closer to the rate
// of the link with both directions busy, until the chunks are too small to pay for their calls.
#include "transfer/round_trip.hpp"

LADDER_VARIANT(transfer::OverlappedRoundTrips)
