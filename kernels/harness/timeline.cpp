#include "harness/timeline.hpp"

#include <deque>
#include <mutex>
#include <optional>

#include "harness/clock.hpp"
#include "harness/stream.hpp"
#include "harness/threads.hpp"

namespace ladder::timeline {

struct Record {
  const char* activity;
  unsigned thread;
  double began, ended;
  cudaStream_t stream;
  std::optional<Event> first, last;
};

namespace {

bool recording = false;
double host_origin = 0;
std::optional<Event> device_origin;
std::deque<Record> records;
std::mutex records_mutex;

}  // namespace

Span::Span(const char* activity) {
  if (!recording) return;
  const std::lock_guard lock(records_mutex);
  record_ = &records.emplace_back();
  record_->activity = activity;
  record_->thread = thread_number();
  record_->began = monotonic_seconds();
}

Span::Span(const char* activity, cudaStream_t stream) : Span(activity) {
  if (record_ == nullptr) return;
  record_->stream = stream;
  record_->last.emplace(cudaEventDefault);
  record_->first.emplace(cudaEventDefault).record(stream);
}

// An error here shows when `end` reads the event.
Span::~Span() {
  if (record_ == nullptr) return;
  if (record_->last) static_cast<void>(cudaEventRecord(*record_->last, record_->stream));
  record_->ended = monotonic_seconds();
}

void upload(void* device, const void* host, std::size_t bytes, cudaStream_t stream) {
  const Span span("upload", stream);
  LADDER_CHECK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, stream));
}

void download(void* host, const void* device, std::size_t bytes, cudaStream_t stream) {
  const Span span("download", stream);
  LADDER_CHECK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, stream));
}

void begin(bool uses_gpu) {
  if (uses_gpu) {
    device_origin.emplace(cudaEventDefault).record(nullptr);
    device_origin->wait();
  }
  host_origin = monotonic_seconds();
  recording = true;
}

std::vector<Json> end() {
  recording = false;
  std::vector<Json> spans;
  for (const Record& record : records) {
    Json& span = spans.emplace_back().set("activity", record.activity);
    if (record.first) {
      span.set("ms", std::vector<double>{record.first->milliseconds_since(*device_origin),
                                         record.last->milliseconds_since(*device_origin)});
    } else {
      span.set("ms", std::vector<double>{(record.began - host_origin) * 1e3,
                                         (record.ended - host_origin) * 1e3});
      span.set("thread", record.thread);
    }
  }
  records.clear();
  device_origin.reset();
  return spans;
}

}  // namespace ladder::timeline
