// Overlapped chunks: for data on the host, the link works in both directions at once.
//
// Every chunk adds to the same sum, and the tag is downloaded last. The timeline should show both
// copy engines busy while sealing, and the SMs almost idle. Opening gains little: no plaintext
// leaves the GPU before the tag has matched, so its download cannot overlap its upload.
#include "harness/stream.hpp"
#include "secretbox/gpu_step.cuh"
#include "secretbox/tuned.cuh"

using namespace secretbox;

class Step : public MacIf<GpuStep<TunedMac>, LADDER_MAC> {
 public:
  std::string skip() const override {
    return on_host ? MacIf::skip() : "data on the device has no transfers to overlap";
  }

  void prepare() override {
    GpuStep::prepare();
    link = std::make_unique<Link>();
  }

  void run(cudaStream_t stream) override {
    const std::size_t box = kTagBytes + size;
    const std::size_t chunk = (1 + size / (kMostChunks * kChunkStep)) * kChunkStep;
    hand_over(stream, link->up);
    derive_secrets(stream);
    // Chunks are cut in the box, so that the copies start on pages.
    for (std::size_t begin = 0; begin < box; begin += chunk) {
      const std::size_t end = std::min(begin + chunk, box), after_tag = std::max(begin, kTagBytes);
      const std::size_t source = on_card.source_bytes();
      upload_source(std::min(begin, source), std::min(end, source), link->up);
      hand_over(link->up, stream);
      {
        const ladder::timeline::Span span("kernel", stream);
        launch_tuned(on_card, {after_tag - kTagBytes, end - kTagBytes}, secrets(), stream);
      }
      if (!on_card.seals()) continue;
      hand_over(stream, link->down);
      download_result(after_tag, end, link->down);
    }
    launch_conclude(on_card, secrets(), stream);
    hand_over(link->down, stream);
    download_result(0, on_card.seals() ? kTagBytes : size, stream);
    download_verdict(stream);
  }

 private:
  // The first upload and the last download overlap nothing, so there are many chunks; each costs
  // seven calls, so none is small.
  static constexpr std::size_t kMostChunks = 64, kChunkStep = 1 << 20;

  struct Link {
    ladder::Stream up, down;
    ladder::Event reached;
  };

  // Later work on `to` waits for the work so far on `from`.
  void hand_over(cudaStream_t from, cudaStream_t to) const {
    link->reached.record(from);
    link->reached.hold(to);
  }

  std::unique_ptr<Link> link;
};

LADDER_VARIANT(Step)
