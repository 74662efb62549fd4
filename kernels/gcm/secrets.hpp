// What follows from each message's key and IV, and its tag so far, in scratch memory on the GPU.
#pragma once

#include "gcm/batch.hpp"

namespace gcm {

// An array of 16-byte slots for each kind, so that a thread for each message is coalesced.
class Secrets {
 public:
  enum Slot {
    kTag,                     // the XOR of all terms so far
    kH,                       // the hash key
    kHToThe32,                // the step from one of a lane's blocks to its next
    kCounter,                 // of the first block
    kLastKey,                 // in a place of its own, whatever the number of rounds
    kRoundKeys,               // the other round keys, from round 0
    kTail = kRoundKeys + 14,  // the output's partial last block
    kSlots,
  };
  // Before the slots, where the hybrid's constants are put together.
  static constexpr std::size_t kStagingBytes = 4096;

  static constexpr std::size_t bytes(std::size_t messages) {
    return kStagingBytes + kSlots * messages * kBlockBytes;
  }

  Secrets(void* scratch, std::size_t messages)
      : start_(static_cast<Byte*>(scratch)), messages_(messages) {}

  template <class T>
  LADDER_ANYWHERE T& at(int slot, Word message) const {
    static_assert(sizeof(T) == kBlockBytes);
    return reinterpret_cast<T*>(start_ + kStagingBytes)[slot * messages_ + message];
  }

  LADDER_ANYWHERE void* staging() const { return start_; }

 private:
  Byte* start_;
  std::size_t messages_;
};

}  // namespace gcm
