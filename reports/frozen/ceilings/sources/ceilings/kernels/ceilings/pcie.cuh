// The link to the host, with pinned memory.
#pragma once

#include "ceilings/device_memory.cuh"
#include "harness/stream.hpp"

namespace ceilings {

template <ladder::Memory kFrom, ladder::Memory kTo>
struct Transfer : CopyProbe<kFrom, kTo> {
  void run(cudaStream_t stream) override {
    LADDER_CHECK(
        cudaMemcpyAsync(this->to.data(), this->from.data(), this->size, cudaMemcpyDefault, stream));
  }
};

using Upload = Transfer<ladder::Memory::Pinned, ladder::Memory::Device>;
using Download = Transfer<ladder::Memory::Device, ladder::Memory::Pinned>;

// An upload and a download at once. The work counts one direction.
struct BothWays : Upload {
  const ladder::Input<uint4> back_from = input<uint4>("back_from", size / 16);
  const ladder::Output<uint4> back_to = output<uint4>("back_to", size / 16, ladder::Memory::Pinned);
  const ladder::Stream back;

  void reference() override {
    Upload::reference();
    copy_on_host(back_from.host(), back_to.host(), back_to.size());
  }

  void run(cudaStream_t stream) override {
    Upload::run(stream);
    LADDER_CHECK(cudaMemcpyAsync(back_to.data(), back_from.data(), size, cudaMemcpyDefault, back));
  }
};

}  // namespace ceilings
