#include "harness/expected.hpp"

#include <cmath>

#include "harness/clock.hpp"
#include "harness/heartbeat.hpp"
#include "harness/reference_program.hpp"

namespace ladder {
namespace {

// A single sum may land near zero by chance, which says nothing of the size of its rounding errors.
bool needs_other_sets(const Buffer& buffer) {
  return has_tolerance(buffer) && buffer.tolerance.is_default && buffer.count() < kFewElements;
}

// Points each buffer's host() elsewhere, and back again when the reference has ended.
class HostSides {
 public:
  HostSides() = default;
  HostSides(const HostSides&) = delete;
  ~HostSides() {
    for (const auto& [buffer, host] : before_) {
      buffer->host = host;
      buffer->device = {};
    }
  }

  void lend(Buffer& buffer, std::uint8_t* host) {
    before_.emplace_back(&buffer, std::exchange(buffer.host, host));
  }

 private:
  std::vector<std::pair<Buffer*, std::uint8_t*>> before_;
};

}  // namespace

Expected::Expected(const Workspace& workspace, Inputs& inputs, const Case& parameters,
                   const Case& options, CaseRecord& record)
    : workspace_(workspace),
      inputs_(inputs),
      parameters_(parameters),
      options_(options),
      record_(record),
      magnitudes_(workspace.buffers().size()) {}

Region Expected::content(InputSet set, std::size_t buffer) const {
  return {sets_.at(set).contents[buffer].data(), workspace_.buffers()[buffer]->bytes};
}

Checker Expected::checker(InputSet set, std::size_t buffer) const {
  return {*workspace_.buffers()[buffer], content(set, buffer).data, magnitudes_[buffer]};
}

void Expected::compute(InputSet set) {
  bool needs_all = false;
  for (const auto& buffer : workspace_.buffers()) needs_all |= needs_other_sets(*buffer);
  for (InputSet each = 0, sets = needs_all && !has_run_ ? kRecordedSets : 0; each < sets; ++each) {
    add(inputs_.distinct(each));
  }
  add(set);
}

// Exact outputs are checked by their digests from then on, so only those with a tolerance stay.
void Expected::make_room() {
  constexpr std::size_t kHeadroom = 3;
  std::size_t bytes = 0;
  bool is_exact = true;
  for (const auto& buffer : workspace_.buffers()) {
    bytes += buffer->bytes;
    is_exact = is_exact && !has_tolerance(*buffer);
  }
  if (is_exact || kHeadroom * bytes > available_host_bytes()) sets_.clear();
  sets_.erase(sets_.lower_bound(kRecordedSets), sets_.end());
}

void Expected::add(InputSet set) {
  if (has(set)) return;
  make_room();
  inputs_.load(set);
  workspace_.wait_for_device();
  const std::vector<Digest> before = input_digests();
  Outputs outputs;
  try {
    outputs = evaluate(set, 0);
    refuse_unwritten(set, outputs);
  } catch (const std::exception&) {
    // An input that the reference completed may fit only those that it was made from.
    if (set == 0 || record_.rewritten.find('1') == std::string::npos) throw;
    throw Restart{true};
  }
  note_rewritten(before);
  has_run_ = true;

  const auto& buffers = workspace_.buffers();
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    const Buffer& buffer = *buffers[i];
    if (!buffer.is_output) continue;
    const Region content{outputs.contents[i].data(), buffer.bytes};
    outputs.digest += ladder::digest(content, i);
    if (!needs_other_sets(buffer)) continue;
    magnitudes_[i] =
        std::fmax(magnitudes_[i], typical_magnitude(content.data, buffer.type(), buffer.count()));
  }
  sets_[set] = std::move(outputs);
}

Expected::Outputs Expected::evaluate(InputSet set, std::uint8_t background) {
  const bool is_own = !options_.has("reference");
  Outputs outputs;
  std::vector<Allocation> input_copies;
  HostSides sides;
  for (const auto& buffer : workspace_.buffers()) {
    Allocation& content = outputs.contents.emplace_back();
    if (!buffer->is_output && (!is_own || (buffer->host && !inputs_.was_repacked(*buffer)))) {
      sides.lend(*buffer, buffer->host);
      continue;
    }
    Allocation& host = buffer->is_output ? content : input_copies.emplace_back();
    host = Allocation(buffer->bytes, Memory::Pageable);
    const Region region{host.data(), buffer->bytes};
    if (buffer->is_input()) {
      inputs_.write_original(*buffer, set, region);
    } else {
      set_bytes(region, buffer->role == BufferRole::Output ? background : 0);
    }
    sides.lend(*buffer, region.data);
  }
  const double start = monotonic_seconds();
  is_own ? run_reference() : ask_reference_program(workspace_, parameters_, options_, set);
  if (monotonic_seconds() - start > 0.5) send_heartbeat();
  return outputs;
}

// A reference on the GPU leaves its results in the outputs' device().
void Expected::run_reference() {
  workspace_.variant().problem_reference();
  workspace_.wait_for_device();
  for (const auto& buffer : workspace_.buffers()) {
    if (buffer->device.data() == nullptr) continue;
    check(cudaGetLastError(), "the reference");
    check(cudaDeviceSynchronize(), "the reference");
    if (!buffer->is_output) continue;
    const Region on_device{buffer->device.data(), buffer->bytes, Memory::Device};
    copy_now({buffer->host, buffer->bytes}, on_device);
    set_bytes(on_device, 0);  // the variant's next allocation may get this memory
  }
}

// Zeros are the background, and may also be the right result. Another background tells which.
void Expected::refuse_unwritten(InputSet set, const Outputs& outputs) {
  constexpr std::uint8_t kOtherBackground = 0x7b;
  const auto& buffers = workspace_.buffers();
  Outputs again;
  for (std::size_t i = 0; i < buffers.size() && !has_run_; ++i) {
    const Buffer& buffer = *buffers[i];
    if (buffer.role != BufferRole::Output || buffer.bytes == 0) continue;
    if (!holds_only({outputs.contents[i].data(), buffer.bytes}, 0)) continue;
    if (again.contents.empty()) again = evaluate(set, kOtherBackground);
    if (!holds_only({again.contents[i].data(), buffer.bytes}, kOtherBackground)) continue;
    throw std::runtime_error("the problem is at fault: its reference() never writes " +
                             buffer.name + ". Write the expected content to " + buffer.name +
                             ".host()");
  }
}

std::vector<Digest> Expected::input_digests() const {
  std::vector<Digest> digests;
  for (const auto& buffer : workspace_.buffers()) {
    digests.push_back(buffer->is_output ? 0 : ladder::digest(data_of(*buffer)));
  }
  return digests;
}

// What the first run rewrites is constant from then on. If a later one rewrites more, all must be.
void Expected::note_rewritten(const std::vector<Digest>& before) {
  const std::vector<Digest> after = input_digests();
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i] == before[i]) continue;
    if ((has_run_ || record_.is_verified) && inputs_.vary()) throw Restart{true};
    inputs_.keep_rewritten(*workspace_.buffers()[i]);
  }
}

}  // namespace ladder
