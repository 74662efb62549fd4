// The warps that turn the updated rows of 32 streams into keystream, and park a quarter table.
//
// Lookups want a lane for each stream, and stores want neighbouring lanes on one stream. So a group
// of kLanes lanes shares kLanes streams: each lane takes its own 16 bytes of all of them, in an
// order that no other lane of the group has.
#pragma once

#include "hc/banks/layout.cuh"
#include "hc/pieces.cuh"

namespace hc::banks {

template <class Cipher>
class Writer {
 public:
  LADDER_INLINE explicit Writer(unsigned warp) : warp_(warp) {}

  LADDER_INLINE void run(const Job& job, std::size_t first_stream) {
    // The expansion has made P, and needs the slot of its last quarter for Q.
    Barriers::all().arrive_and_wait();
    exchange(3);
    Barriers::exchanged();

    Passes<Cipher> pass(job);
    for (; pass.is_setup(); pass.advance()) {
      follow(pass, [](unsigned row) { Barriers::chunk_done(row).arrive_and_wait(); });
      if (pass.is_last()) return;
      change_roles(pass.is_q());
    }

    const std::size_t first = min(first_stream + lane() / kLanes * kLanes, job.streams);
    const SomeStreams<kLanes> streams(job, first, 1, min(job.streams - first, std::size_t{kLanes}));
    with_pieces(streams, [&](auto pieces) { write(pass, pieces); });
  }

 private:
  using Rows = Layout<Cipher>;
  static constexpr unsigned kLanes = kTileRows / 4;
  static constexpr unsigned kBack = 12;  // a keystream word filters the word that far back
  static constexpr unsigned kParked = Rows::kSlotBytes / (32 * kWriters * sizeof(uint4));

  template <class Pieces>
  LADDER_INLINE void write(Passes<Cipher> pass, Pieces& pieces) {
    for (std::size_t at = (warp_ * kTileRows + row_in_tile()) * sizeof(Word);; pass.advance()) {
      follow(pass, [&](unsigned row) {
        pieces.fetch(at);
        Barriers::chunk_done(row).arrive_and_wait();
        uint4 keystream[kLanes];
        filter(pass, row + row_in_tile(), keystream);
        order_by_stream(keystream);
        pieces.put(at, keystream);
        at += kRoundRows * sizeof(Word);
      });
      if (pass.is_last()) return;
      change_roles(pass.is_q());
    }
  }

  // Where the first quarter is done with and makes way for the last, or 0 if that is not needed.
  LADDER_INLINE static unsigned turning_row(const Passes<Cipher>& pass) {
    return Rows::reaches_parked(pass.rows()) ? Rows::kSlotRows : 0;
  }

  // Calls `take(first row)` for each of the warp's tiles, and brings in the parked quarter.
  template <class Take>
  LADDER_INLINE void follow(const Passes<Cipher>& pass, Take take) {
    const unsigned rows = pass.rows();
#pragma unroll 1
    for (unsigned round = 0; round < rows;) {
      take(round + warp_ * kTileRows);
      round += kRoundRows;
      if (round != turning_row(pass)) continue;
      const unsigned slot = pass.is_q() ? 6 : 0;
      Barriers::writers().arrive_and_wait();
      keep_back(Rows::slot(slot + 1));
      exchange(slot);
      Barriers::all().arrive_and_wait();
    }
  }

  // The keystream of four rows, for the group's streams in the order of the lane's turns.
  LADDER_INLINE void filter(const Passes<Cipher>& pass, unsigned row, uint4 (&keystream)[kLanes]) {
    const bool is_q = pass.is_q();
    const unsigned ring = Rows::ring(is_q), in_ring = Rows::in_ring(is_q, row);
    if (min(row, row - turning_row(pass)) >= kBack)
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

  // The first writer's next tile looks back into a quarter that is about to be parked, and ends at
  // that address. No other warp exchanges those rows.
  LADDER_INLINE void keep_back(unsigned end) {
    if (warp_ == 0 && row_in_tile() < kBack) load_back(end - (kBack - row_in_tile()) * kRowBytes);
    __syncwarp();
  }

  // Makes the table just updated whole, and parks the last quarter of the other.
  LADDER_INLINE void change_roles(bool updated_q) {
    keep_back(Rows::slot(updated_q ? 4 : 7));
    Barriers::all().arrive_and_wait();
    if (updated_q) {
      exchange(3);
    } else {
      exchange(0), exchange(3), exchange(6);
    }
    Barriers::exchanged();
  }

  // Swaps the parked quarter for that in a slot.
  LADDER_INLINE void exchange(unsigned slot) {
#pragma unroll
    for (unsigned i = 0; i < kParked; ++i) {
      const unsigned piece = 32 * (kParked * (kWriters - 1 - warp_) + i) + lane();
      uint4& there = ladder::shared_at<uint4>(Rows::slot(slot) + piece * sizeof(uint4));
      const uint4 taken = there;
      there = parked_[i];
      parked_[i] = taken;
    }
  }

  LADDER_INLINE static unsigned lane() { return threadIdx.x % 32; }
  LADDER_INLINE static unsigned row_in_tile() { return 4 * (lane() % kLanes); }
  // Where, in a row, the lane finds the stream that it takes at that turn.
  LADDER_INLINE static unsigned column(unsigned turn) { return (lane() ^ turn) * 4; }

  unsigned warp_;  // among the writers
  uint4 parked_[kParked] = {};
  Word back_[kLanes][4] = {};
};

}  // namespace hc::banks
