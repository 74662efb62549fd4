// Pinned memory: the copy engines read and write the buffers directly.
//
// Each copy now runs at the link's rate, but one after the other: expect half of it. The buffers
// are pinned beforehand, untimed.
#include "transfer/round_trip.hpp"

LADDER_VARIANT(transfer::OneRoundTrip)
