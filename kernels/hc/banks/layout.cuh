// The tables of 32 streams in shared memory, with a bank for each stream, and their barriers.
//
// A row holds one word of every stream, so no access by one lane for each stream has a conflict.
// Two whole tables of HC-256 would take 256 KiB. But only the table that is looked up must be
// whole, so there are seven slots of a quarter table, and the writers park the eighth quarter in
// their registers:
//
//   slot        0         1   2   3   4   5   6         parked
//   pass on P   P0, P3    P1  P2  Q0  Q1  Q2  Q3        P3, then P0
//   pass on Q   P0        P1  P2  P3  Q1  Q2  Q0, Q3    Q3, then Q0
//
// The table that is being updated thus goes round a ring of three slots.
#pragma once

#include "device/named_barrier.cuh"
#include "device/ptx.cuh"
#include "hc/ciphers.cuh"

namespace hc::banks {

constexpr unsigned kStreams = 32, kRowBytes = kStreams * sizeof(Word);

// A writer takes 32 rows at a time, which are a line of 128 bytes of each stream. The updater hands
// over a chunk for half of the writers at a time, so that little is left to do once it has ended.
constexpr unsigned kWriters = 4, kTileRows = 32, kRoundRows = kWriters * kTileRows;
constexpr unsigned kChunkRows = kRoundRows / 2;

// One stream's words in a whole table.
struct Column {
  unsigned address;     // of word 0
  unsigned offset = 0;  // apart from it, so that it ends up as the load's immediate

  LADDER_INLINE Word operator[](unsigned row) const {
    return ladder::shared_at<Word>(row * kRowBytes + address + offset);
  }
  LADDER_INLINE Column from(unsigned row) const { return {address, offset + row * kRowBytes}; }
  template <int kByte>
  LADDER_INLINE Word at_byte(Word x) const {
    return ladder::shared_at<Word>(__dp4a(x, kRowBytes << 8 * kByte, address) + offset);
  }
};

// Four rows for a whole warp, each lane's words in one instruction: to ldmatrix, a row is a matrix
// of 8 by 8 halves. `address` is the first row's, plus 16 bytes for each lane.
LADDER_INLINE void load_rows(unsigned address, Word* to) {
#ifdef LADDER_EMULATION
  for (unsigned i = 0; i < 4; ++i) to[i] = Column{address - threadIdx.x % 32 * 12}[i];
#else
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(address)
               : "memory");
#endif
}

LADDER_INLINE void store_rows(unsigned address, const Word* words) {
#if !defined(LADDER_EMULATION) && __CUDA_ARCH__ >= 900
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(address),
               "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
               : "memory");
#else
#pragma unroll
  for (unsigned i = 0; i < 4; ++i)
    ladder::shared_at<Word>(address - threadIdx.x % 32 * 12 + i * kRowBytes) = words[i];
#endif
}

template <class Cipher>
struct Layout {
  static constexpr unsigned kSlotRows = Cipher::kWords / 4, kRingRows = 3 * kSlotRows;
  static constexpr unsigned kSlotBytes = kSlotRows * kRowBytes, kBytes = 7 * kSlotBytes;

  LADDER_INLINE static unsigned slot(unsigned number) {
    return ladder::dynamic_shared_address() + number * kSlotBytes;
  }

  // The address of a table while it is whole.
  LADDER_INLINE static unsigned whole(bool is_q) { return slot(is_q ? 3 : 0); }

  // The address of the ring, and where in it a row of the table that is being updated lies.
  LADDER_INLINE static unsigned ring(bool is_q) { return slot(is_q ? 4 : 0); }
  LADDER_INLINE static unsigned in_ring(bool is_q, unsigned row) {
    return wrapped(row + (is_q ? 2 * kSlotRows : 0));
  }
  // For a row less than twice round the ring.
  LADDER_INLINE static unsigned wrapped(unsigned row) { return min(row, row - kRingRows); }

  // Whether a pass over that many rows needs the parked quarter: its last word needs the next one.
  LADDER_INLINE static bool reaches_parked(unsigned rows) { return rows >= kRingRows; }

  // There the updater waits for that quarter. Any later, and the writers idle until it comes.
  static constexpr unsigned kMeetingRow = kSlotRows + 128;
};

struct Barriers {
  LADDER_INLINE static ladder::NamedBarrier all() { return {1, 1 + kWriters}; }
  LADDER_INLINE static ladder::NamedBarrier writers() { return {2, kWriters}; }
  // After an exchange that the updater reads from at once. One barrier orders the two, but CUDA
  // 13.0's racecheck now and then reports the very first load after it. With two, it has not.
  LADDER_INLINE static void exchanged() { all().arrive_and_wait(), all().arrive_and_wait(); }
  // A block has 16 barriers. The first chunks' are free again after the meeting in mid-pass.
  LADDER_INLINE static ladder::NamedBarrier chunk_done(unsigned row) {
    constexpr unsigned kFirst = 3;
    const unsigned chunk = row / kChunkRows;
    return {kFirst + min(chunk, chunk - (16 - kFirst)), 1 + kChunkRows / kTileRows};
  }
};

// The passes of set-up and keystream, which the updater and the writers count alike.
template <class Cipher>
class Passes {
  static constexpr int kRounds = Cipher::kWords / kRoundRows;

 public:
  LADDER_INLINE explicit Passes(const Job& job)
      : total_(ladder::divide_up(job.bytes, kRoundRows * sizeof(Word))) {}

  LADDER_INLINE bool is_q() const { return done_ & kRounds; }
  LADDER_INLINE bool is_setup() const { return done_ < 0; }
  LADDER_INLINE bool is_last() const { return done_ + kRounds >= total_; }
  LADDER_INLINE unsigned rows() const { return min(total_ - done_, kRounds) * kRoundRows; }
  LADDER_INLINE void advance() { done_ += kRounds; }

 private:
  int total_, done_ = -kRounds * int{Cipher::kSetupPasses};  // rounds, for up to 1 TiB a stream
};

}  // namespace hc::banks
