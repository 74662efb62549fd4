// The order that a GPU promises among the work of its streams, kept as vector clocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "errors.hpp"

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;

namespace ladder::emulation {

// A vector clock: for each stream, how many of its pieces of work come before some point.
class VectorClock {
 public:
  std::uint64_t of(std::size_t stream) const {
    return stream < counts_.size() ? counts_[stream] : 0;
  }
  void raise(std::size_t stream, std::uint64_t count) {
    if (counts_.size() <= stream) counts_.resize(stream + 1);
    if (counts_[stream] < count) counts_[stream] = count;
  }
  void merge(const VectorClock& other) {
    for (std::size_t i = 0; i < other.counts_.size(); ++i) raise(i, other.counts_[i]);
  }
  bool covers(const VectorClock& other) const {
    for (std::size_t i = 0; i < other.counts_.size(); ++i) {
      if (of(i) < other.counts_[i]) return false;
    }
    return true;
  }

 private:
  std::vector<std::uint64_t> counts_;
};

// The order among all work. The handle of a stream or event is its index here.
class StreamOrder {
 public:
  // Holds the lock until the end of the expression that uses it. It spins, since <mutex> would
  // bring names into every source that nvcc does not.
  class Locked {
   public:
    Locked() {
      while (__atomic_test_and_set(&taken_, __ATOMIC_ACQUIRE)) {
      }
    }
    Locked(const Locked&) = delete;
    ~Locked() { __atomic_clear(&taken_, __ATOMIC_RELEASE); }
    StreamOrder* operator->() const {
      static StreamOrder* const order = new StreamOrder;  // outlives streams that are statics
      return order;
    }

   private:
    static inline bool taken_ = false;
  };

  cudaStream_t create(bool blocking) {
    std::size_t i = kFirstCreated;
    // A destroyed stream's place is taken only once its work is known to be over.
    while (i < streams_.size() && (streams_[i].exists || finished_.of(i) < issued_.of(i))) ++i;
    if (i == streams_.size()) streams_.emplace_back();
    streams_[i] = {true, blocking, {}};
    return reinterpret_cast<cudaStream_t>(i);
  }

  cudaError_t destroy(cudaStream_t stream) {
    if (!exists(stream) || index(stream) < kFirstCreated) return bad_handle();
    streams_[index(stream)].exists = false;
    return cudaSuccess;
  }

  cudaError_t enqueue(cudaStream_t stream) {
    if (!exists(stream)) return bad_handle();
    VectorClock& before = tail(stream);
    started_early_ |= !before.covers(fork_point_);
    const std::size_t i = index(stream);
    issued_.raise(i, issued_.of(i) + 1);
    before.raise(i, issued_.of(i));
    return cudaSuccess;
  }

  cudaEvent_t create_event() {
    std::size_t i = 1;
    while (i < events_.size() && events_[i].exists) ++i;
    if (i == events_.size()) events_.emplace_back();
    events_[i] = {true, {}};
    return reinterpret_cast<cudaEvent_t>(i);
  }

  cudaError_t destroy(cudaEvent_t event) {
    if (!exists(event)) return bad_handle();
    events_[index(event)].exists = false;
    return cudaSuccess;
  }

  cudaError_t record(cudaEvent_t event, cudaStream_t stream) {
    if (!exists(event) || !exists(stream)) return bad_handle();
    events_[index(event)].before = tail(stream);
    return cudaSuccess;
  }

  cudaError_t wait(cudaStream_t stream, cudaEvent_t event) {
    if (!exists(event) || !exists(stream)) return bad_handle();
    tail(stream).merge(events_[index(event)].before);
    return cudaSuccess;
  }

  void synchronize() { finished_ = issued_; }
  cudaError_t synchronize(cudaEvent_t event) {
    if (!exists(event)) return bad_handle();
    finished_.merge(events_[index(event)].before);
    return cudaSuccess;
  }
  cudaError_t synchronize(cudaStream_t stream) {
    if (!exists(stream)) return bad_handle();
    finished_.merge(tail(stream));
    return cudaSuccess;
  }

  bool all_joined(cudaStream_t stream) { return exists(stream) && tail(stream).covers(issued_); }
  bool all_forked() const { return !started_early_; }
  void forget_work() {
    synchronize();
    started_early_ = false;
  }
  void mark_fork_point(cudaStream_t stream) {
    if (enqueue(stream) == cudaSuccess) fork_point_ = tail(stream);
    started_early_ = false;
  }

 private:
  static constexpr std::size_t kLegacy = 1, kFirstCreated = 3;

  struct Stream {
    bool exists = true;
    bool blocking = true;  // it takes turns with the legacy default stream
    VectorClock before_tail;
  };

  struct Event {
    bool exists = false;
    VectorClock before;
  };

  static std::size_t index(cudaEvent_t event) { return reinterpret_cast<std::size_t>(event); }
  static std::size_t index(cudaStream_t stream) {
    return stream ? reinterpret_cast<std::size_t>(stream) : kLegacy;
  }
  static cudaError_t bad_handle() { return fail(cudaErrorInvalidResourceHandle); }
  bool exists(cudaEvent_t event) const {
    return index(event) < events_.size() && events_[index(event)].exists;
  }
  bool exists(cudaStream_t stream) const {
    return index(stream) < streams_.size() && streams_[index(stream)].exists;
  }

  // What comes before anything that is enqueued on the stream now.
  VectorClock& tail(cudaStream_t stream) {
    Stream& own = streams_[index(stream)];
    own.before_tail.merge(finished_);
    if (index(stream) == kLegacy) {
      for (const Stream& other : streams_) {
        if (other.blocking) own.before_tail.merge(other.before_tail);
      }
    } else if (own.blocking) {
      own.before_tail.merge(streams_[kLegacy].before_tail);
    }
    return own.before_tail;
  }

  std::vector<Stream> streams_{kFirstCreated};
  std::vector<Event> events_{1};  // a null handle is no event
  VectorClock issued_;
  VectorClock finished_;  // what the host has waited for
  VectorClock fork_point_;
  bool started_early_ = false;
};

inline StreamOrder::Locked stream_order() { return {}; }

}  // namespace ladder::emulation
