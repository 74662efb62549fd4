// The warps that turn the updated rows of 32 streams into keystream, and park a quarter table.
//
// Lookups want a lane for each stream, and stores want neighbouring lanes on one stream. So a group
// of kLanes lanes shares kLanes streams: each lane takes its own 16 bytes of all of them, in an
// order that no other lane of the group has.
#pragma once

#include "hc/banks/layout.cuh"
#include "hc/pieces.cuh"

namespace hc::banks {

template <class Cipher, unsigned kLanes>
class Writer {
 public:
  static constexpr unsigned kWarps = kChunkRows / (4 * kLanes);  // together they take one chunk

  LADDER_INLINE explicit Writer(unsigned warp) : warp_(warp) {}

  LADDER_INLINE void run(const Job& job, std::size_t first_stream) {
    const std::size_t first = min(first_stream + lane() / kLanes * kLanes, job.streams);
    Pieces<kLanes> pieces(job, first, 1, min(job.streams - first, std::size_t{kLanes}));
    std::size_t at = row_in_chunk() * sizeof(Word);
    // The expansion has made P, and needs the slot of its last quarter for Q.
    Barrier::all().arrive_and_wait();
    exchange(3);
    Barrier::all().arrive_and_wait();
    for (Passes<Cipher> pass(job);; pass.advance()) {
#pragma unroll 1
      for (unsigned chunk = 0; chunk < pass.rows(); chunk += kChunkRows) {
        if (pass.is_setup()) {
          Barrier::chunk_done(chunk).arrive_and_wait();
        } else {
          pieces.fetch(at);
          Barrier::chunk_done(chunk).arrive_and_wait();
          uint4 keystream[kLanes];
          filter(pass.is_q(), chunk + row_in_chunk(), keystream);
          order_by_stream(keystream);
          pieces.put(at, keystream);
          at += kChunkRows * sizeof(Word);
        }
        // That chunk was the last to look back into the first quarter.
        if (chunk == Rows::kSlotRows && Rows::reaches_parked(pass.rows())) {
          Barrier::writers().arrive_and_wait();
          exchange(pass.is_q() ? 6 : 0);
          Barrier::last_quarter_in().arrive();
        }
      }
      if (pass.is_last()) return;
      change_roles(pass.is_q());
    }
  }

 private:
  using Rows = Layout<Cipher>;
  using Barrier = Barriers<kWarps>;
  static constexpr unsigned kBack = 12;  // a keystream word filters the word that far back
  static constexpr unsigned kParked = Rows::kSlotBytes / (32 * kWarps * sizeof(uint4));

  // The keystream of four rows, for the group's streams in the order of the lane's turns.
  LADDER_INLINE void filter(bool is_q, unsigned row, uint4 (&keystream)[kLanes]) {
    const unsigned ring = Rows::ring(is_q), in_ring = Rows::in_ring(is_q, row);
    if (row >= kBack)
      load_back(ring + Rows::wrapped(in_ring + Rows::kRingRows - kBack) * kRowBytes);
#pragma unroll
    for (unsigned turn = 0; turn < kLanes; ++turn) {
      const Column now{ring + in_ring * kRowBytes + column(turn)};
      const Column other{Rows::whole(!is_q) + column(turn)};
      const auto word = [&](unsigned i) { return now[i] ^ Cipher::filter(back_[turn][i], other); };
      keystream[turn] = make_uint4(word(0), word(1), word(2), word(3));
    }
  }

  // From the order of the turns, by the same XOR as in `column`.
  LADDER_INLINE static void order_by_stream(uint4 (&pieces)[kLanes]) {
#pragma unroll
    for (unsigned bit = 1; bit < kLanes; bit *= 2) {
      const bool swaps = lane() & bit;
#pragma unroll
      for (unsigned i = 0; i < kLanes; ++i) {
        if (i & bit) continue;
        const uint4 low = pieces[i], high = pieces[i | bit];
        pieces[i] = swaps ? high : low;
        pieces[i | bit] = swaps ? low : high;
      }
    }
  }

  LADDER_INLINE void load_back(unsigned address) {
#pragma unroll
    for (unsigned turn = 0; turn < kLanes; ++turn) {
#pragma unroll
      for (unsigned i = 0; i < 4; ++i) back_[turn][i] = Column{address + column(turn)}[i];
    }
  }

  // Makes the table just updated whole, and parks the last quarter of the other.
  LADDER_INLINE void change_roles(bool updated_q) {
    // The next pass begins by looking back into that quarter.
    if (row_in_chunk() < kBack)
      load_back(Rows::whole(!updated_q) + (Cipher::kWords - kBack + row_in_chunk()) * kRowBytes);
    Barrier::all().arrive_and_wait();
    if (updated_q) {
      exchange(3);
    } else {
      exchange(0), exchange(3), exchange(6);
    }
    Barrier::all().arrive_and_wait();
  }

  // Swaps the parked quarter for that in a slot.
  LADDER_INLINE void exchange(unsigned slot) {
#pragma unroll
    for (unsigned i = 0; i < kParked; ++i) {
      uint4& there =
          ladder::shared_at<uint4>(Rows::slot(slot) + (32 * (kWarps * i + warp_) + lane()) * 16);
      const uint4 taken = there;
      there = parked_[i];
      parked_[i] = taken;
    }
  }

  LADDER_INLINE static unsigned lane() { return threadIdx.x % 32; }
  LADDER_INLINE unsigned row_in_chunk() const { return 4 * (warp_ * kLanes + lane() % kLanes); }
  // Where, in a row, the lane finds the stream that it takes at that turn.
  LADDER_INLINE static unsigned column(unsigned turn) { return (lane() ^ turn) * 4; }

  unsigned warp_;  // among the writers
  uint4 parked_[kParked] = {};
  Word back_[kLanes][4] = {};
};

}  // namespace hc::banks
