// The untuned kernels, in which each thread writes its own stream.
//
// A `Generator` is one stream's state. It is constructed from (job, stream, tables), and each
// `next(pieces)` gives its next kPieces pieces of keystream. It names its `Tables`.
#pragma once

#include "device/launch.cuh"
#include "harness/memory.hpp"
#include "hc/output.cuh"
#include "streams/tables.cuh"

namespace streams {

constexpr unsigned kPlainThreads = 128;

// The shape of a CPU library: one call fills a context in memory, and another works on bytes.
template <class Generator>
__global__ void from_contexts(const Job job, Generator* contexts) {
  const std::size_t stream = ladder::global_thread_index();
  if (stream >= job.streams) return;
  Generator& context = contexts[stream] = Generator(job, stream, {});
  const std::size_t end = (stream + 1) * job.bytes;
  for (std::size_t at = stream * job.bytes; at < end;) {
    uint4 keystream[Generator::kPieces];
    context.next(keystream);
    const Byte* bytes = reinterpret_cast<const Byte*>(keystream);
#pragma unroll
    for (unsigned i = 0; i < sizeof keystream; ++i, ++at) {
      if (at < end) job.out[at] = (job.in ? job.in[at] : 0) ^ bytes[i];
    }
  }
}

template <class Generator>
class Contexts {
 public:
  void allocate(const Job& job) {
    contexts_ = {job.streams * sizeof(Generator), ladder::Memory::Device};
  }

  void launch(const Job& job, cudaStream_t stream) const {
    ladder::launch(from_contexts<Generator>, ladder::cover(job.streams, kPlainThreads), stream, job,
                   contexts_.data<Generator>());
  }

 private:
  ladder::Allocation contexts_;
};

template <class Generator>
__global__ void __launch_bounds__(kPlainThreads) from_registers(const Job job) {
  const std::size_t stream = ladder::global_thread_index();
  if (stream >= job.streams) return;
  Generator generator(job, stream, {});
  const hc::Sink sink(job, stream);
#pragma unroll(Generator::kUnroll)
  for (std::size_t at = 0; at < job.bytes; at += Generator::kPieces * kPieceBytes) {
    uint4 keystream[Generator::kPieces];
    generator.next(keystream);
    sink.put(at / sizeof(Word), 1, keystream);
  }
}

template <class Generator>
void launch_from_registers(const Job& job, cudaStream_t stream) {
  ladder::launch(from_registers<Generator>, ladder::cover(job.streams, kPlainThreads), stream, job);
}

}  // namespace streams
