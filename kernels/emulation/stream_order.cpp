#include "stream_order.hpp"

#include <mutex>

namespace ladder::emulation {
namespace {

constexpr std::size_t kLegacy = 1, kFirstCreated = 3;

std::mutex order_mutex;

std::size_t index(cudaEvent_t event) { return reinterpret_cast<std::size_t>(event); }
std::size_t index(cudaStream_t stream) {
  return stream ? reinterpret_cast<std::size_t>(stream) : kLegacy;
}
cudaError_t bad_handle() { return fail(cudaErrorInvalidResourceHandle); }

}  // namespace

std::uint64_t VectorClock::of(std::size_t stream) const {
  return stream < counts_.size() ? counts_[stream] : 0;
}

void VectorClock::raise(std::size_t stream, std::uint64_t count) {
  if (counts_.size() <= stream) counts_.resize(stream + 1);
  if (counts_[stream] < count) counts_[stream] = count;
}

void VectorClock::merge(const VectorClock& other) {
  for (std::size_t i = 0; i < other.counts_.size(); ++i) raise(i, other.counts_[i]);
}

bool VectorClock::covers(const VectorClock& other) const {
  for (std::size_t i = 0; i < other.counts_.size(); ++i) {
    if (of(i) < other.counts_[i]) return false;
  }
  return true;
}

StreamOrder::Locked::Locked() { order_mutex.lock(); }
StreamOrder::Locked::~Locked() { order_mutex.unlock(); }

StreamOrder* StreamOrder::Locked::operator->() const {
  static StreamOrder* const order = new StreamOrder;  // outlives streams that are statics
  return order;
}

// A null handle is no event.
StreamOrder::StreamOrder() : streams_(kFirstCreated), events_(1) {}

cudaStream_t StreamOrder::create(bool blocking) {
  std::size_t i = kFirstCreated;
  // A destroyed stream's place is taken only once its work is known to be over.
  while (i < streams_.size() && (streams_[i].exists || finished_.of(i) < issued_.of(i))) ++i;
  if (i == streams_.size()) streams_.emplace_back();
  streams_[i] = {true, blocking, {}};
  return reinterpret_cast<cudaStream_t>(i);
}

cudaError_t StreamOrder::destroy(cudaStream_t stream) {
  if (!exists(stream) || index(stream) < kFirstCreated) return bad_handle();
  streams_[index(stream)].exists = false;
  return cudaSuccess;
}

cudaError_t StreamOrder::enqueue(cudaStream_t stream) {
  if (!exists(stream)) return bad_handle();
  VectorClock& before = tail(stream);
  started_early_ |= !before.covers(fork_point_);
  const std::size_t i = index(stream);
  issued_.raise(i, issued_.of(i) + 1);
  before.raise(i, issued_.of(i));
  return cudaSuccess;
}

cudaEvent_t StreamOrder::create_event() {
  std::size_t i = 1;
  while (i < events_.size() && events_[i].exists) ++i;
  if (i == events_.size()) events_.emplace_back();
  events_[i] = {true, {}};
  return reinterpret_cast<cudaEvent_t>(i);
}

cudaError_t StreamOrder::destroy(cudaEvent_t event) {
  if (!exists(event)) return bad_handle();
  events_[index(event)].exists = false;
  return cudaSuccess;
}

cudaError_t StreamOrder::record(cudaEvent_t event, cudaStream_t stream) {
  if (!exists(event) || !exists(stream)) return bad_handle();
  events_[index(event)].before = tail(stream);
  return cudaSuccess;
}

cudaError_t StreamOrder::wait(cudaStream_t stream, cudaEvent_t event) {
  if (!exists(event) || !exists(stream)) return bad_handle();
  tail(stream).merge(events_[index(event)].before);
  return cudaSuccess;
}

void StreamOrder::synchronize() { finished_ = issued_; }

cudaError_t StreamOrder::synchronize(cudaEvent_t event) {
  if (!exists(event)) return bad_handle();
  finished_.merge(events_[index(event)].before);
  return cudaSuccess;
}

cudaError_t StreamOrder::synchronize(cudaStream_t stream) {
  if (!exists(stream)) return bad_handle();
  finished_.merge(tail(stream));
  return cudaSuccess;
}

bool StreamOrder::all_joined(cudaStream_t stream) {
  return exists(stream) && tail(stream).covers(issued_);
}

void StreamOrder::forget_work() {
  synchronize();
  started_early_ = false;
}

void StreamOrder::mark_fork_point(cudaStream_t stream) {
  if (enqueue(stream) == cudaSuccess) fork_point_ = tail(stream);
  started_early_ = false;
}

bool StreamOrder::exists(cudaEvent_t event) const {
  return index(event) < events_.size() && events_[index(event)].exists;
}

bool StreamOrder::exists(cudaStream_t stream) const {
  return index(stream) < streams_.size() && streams_[index(stream)].exists;
}

VectorClock& StreamOrder::tail(cudaStream_t stream) {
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

}  // namespace ladder::emulation
