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
  std::uint64_t of(std::size_t stream) const;
  void raise(std::size_t stream, std::uint64_t count);
  void merge(const VectorClock& other);
  bool covers(const VectorClock& other) const;

 private:
  std::vector<std::uint64_t> counts_;
};

// The order among all work. The handle of a stream or event is its index here.
class StreamOrder {
 public:
  // Holds the lock until the end of the expression that uses it.
  class Locked {
   public:
    Locked();
    Locked(const Locked&) = delete;
    ~Locked();
    StreamOrder* operator->() const;
  };

  cudaStream_t create(bool blocking);
  cudaError_t destroy(cudaStream_t stream);
  cudaError_t enqueue(cudaStream_t stream);

  cudaEvent_t create_event();
  cudaError_t destroy(cudaEvent_t event);
  cudaError_t record(cudaEvent_t event, cudaStream_t stream);
  cudaError_t wait(cudaStream_t stream, cudaEvent_t event);

  void synchronize();
  cudaError_t synchronize(cudaEvent_t event);
  cudaError_t synchronize(cudaStream_t stream);

  bool all_joined(cudaStream_t stream);
  bool all_forked() const { return !started_early_; }
  void forget_work();
  void mark_fork_point(cudaStream_t stream);

 private:
  struct Stream {
    bool exists = true;
    bool blocking = true;  // it takes turns with the legacy default stream
    VectorClock before_tail;
  };

  struct Event {
    bool exists = false;
    VectorClock before;
  };

  StreamOrder();
  bool exists(cudaEvent_t event) const;
  bool exists(cudaStream_t stream) const;
  // What comes before anything that is enqueued on the stream now.
  VectorClock& tail(cudaStream_t stream);

  std::vector<Stream> streams_;
  std::vector<Event> events_;
  VectorClock issued_;
  VectorClock finished_;  // what the host has waited for
  VectorClock fork_point_;
  bool started_early_ = false;
};

inline StreamOrder::Locked stream_order() { return {}; }

}  // namespace ladder::emulation
