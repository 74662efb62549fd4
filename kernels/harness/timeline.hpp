// Lets a variant mark its copies, kernels and host work. The marks cost nothing while it is timed;
// they are taken in separate runs, for a figure of kind `timeline`.
#pragma once

#include "harness/cuda.hpp"
#include "harness/json.hpp"

namespace ladder::timeline {

// A span lasts from its construction to its destruction. `activity` is a string literal.
class Span {
 public:
  // Work on this host thread.
  explicit Span(const char* activity);
  // What is enqueued on `stream` meanwhile. Spans of one activity are taken to share one engine.
  Span(const char* activity, cudaStream_t stream);
  Span(const Span&) = delete;
  ~Span();

 private:
  struct Record* record_ = nullptr;
};

// cudaMemcpyAsync in a span.
void upload(void* device, const void* host, std::size_t bytes, cudaStream_t stream);
void download(void* host, const void* device, std::size_t bytes, cudaStream_t stream);

// For the harness. The device is idle at both calls.
void begin(bool uses_gpu);
std::vector<Json> end();

}  // namespace ladder::timeline
