#include "harness/gate.hpp"

#include <cmath>

#include "harness/mismatch.hpp"
#include "harness/remedies.hpp"

namespace ladder {
namespace {

// NaN in every floating-point type. The other shows an unwritten byte that happens to be 0xff.
constexpr std::uint8_t kPoisons[] = {0xff, 0x5a};

constexpr char kNotJoined[] =
    "some of its work is on a stream that the timer does not see. Fork that stream from run()'s "
    "and join it again, each by cudaEventRecord and cudaStreamWaitEvent";
constexpr char kStillWorking[] =
    "its output still changed after the time had ended. Let run() join the threads and streams "
    "that it starts";

}  // namespace

Gate::Gate(Runnable& variant, const Case& parameters, const Case& options, CaseRecord& record,
           Guards guards)
    : record_(record),
      workspace_(variant, guards),
      inputs_(workspace_, parameters, options, record),
      expected_(workspace_, inputs_, parameters, options, record),
      caller_(workspace_, inputs_) {}

void Gate::expect(InputSet set) {
  set = inputs_.distinct(set);
  if (record_.right[set] != 0) return;
  expected_.compute(set);
  record_.right[set] = expected_.digest(set);
}

void Gate::borrow_digests(const CaseRecord& peer) {
  if (peer.right[0] != record_.right[0] || !inputs_.vary()) return;
  for (const auto& buffer : workspace_.buffers()) {
    if (has_tolerance(*buffer)) return;  // its error is measured against the values
  }
  for (InputSet set = 1; set < kRecordedSets; ++set) record_.right[set] = peer.right[set];
}

void Gate::prepare() {
  inputs_.load(kPreparedSet);
  workspace_.wait_for_device();
  inputs_.prepare_variant();
  // Only the reference completes this problem's inputs, so it has to run here too.
  if (record_.is_verified && inputs_.rewritten_digest() != record_.rewritten_digest) {
    throw Restart{record_.all_constant};
  }
  record_.rewritten_digest = inputs_.rewritten_digest();
  if (!record_.is_verified) check_inputs();
  if (workspace_.variant().discards_first_call()) caller_.call(0, kPoisons[1], {false});
}

std::uint8_t Gate::next_poison() { return kPoisons[calls_++ % 2]; }

CallResult Gate::call(InputSet set, const CallOptions& options) {
  set = inputs_.distinct(set);
  const bool by_events = options.by_events && workspace_.all_on_device();
  for (;;) {
    const std::uint8_t poison = next_poison();
    const CallResult result = caller_.call(set, poison, options);
    if (!result.is_ordered) throw WrongResult(kNotJoined);
    if (is_known_right(set, result.digest)) return result;
    if (caller_.output_digest() != result.digest) {
      throw WrongResult(by_events ? kNotJoined : kStillWorking);
    }
    if (!compute_expected(set, result.digest)) continue;
    if (is_right(set, result.digest)) return result;
    reject(set, poison, by_events, result.digest);
  }
}

CallResult Gate::unchecked_call(InputSet set, const CallOptions& options) {
  return caller_.call(inputs_.distinct(set), next_poison(), options);
}

void Gate::check_outputs(InputSet set) {
  set = inputs_.distinct(set);
  workspace_.variant().collect_outputs(workspace_.stream());
  workspace_.wait_for_device();
  const Digest digest = caller_.output_digest();
  if (is_known_right(set, digest) || !compute_expected(set, digest) || is_right(set, digest))
    return;
  throw WrongResult(
      "wrong on a later call, when calls follow each other at once: look for state that one call "
      "leaves to the next, or for a stream that is not joined");
}

void Gate::check_guards() const {
  if (std::string stray = workspace_.stray_write(); !stray.empty()) throw WrongResult(stray);
}

void Gate::check_inputs() {
  const Buffer* changed = inputs_.changed_input();
  if (changed == nullptr) return;
  const Remedies remedies = remedies_for(workspace_.variant().problem());
  const std::string fault = "changed its input " + changed->name;
  if (calls_ > 0) throw WrongResult(fault + ": " + remedies.in_place);
  throw WrongResult(fault + " in prepare(): if it never changes in use, " + remedies.constant);
}

bool Gate::is_known_right(InputSet set, Digest digest) const {
  return set < kRecordedSets && record_.right[set] == digest;
}

// False if the reference used the variant's outputs as scratch, so that nothing is left to check.
bool Gate::compute_expected(InputSet set, Digest digest) {
  if (expected_.has(set)) return true;
  expected_.compute(set);
  return caller_.output_digest() == digest;
}

bool Gate::is_right(InputSet set, Digest digest) {
  double worst = 0;
  const auto& buffers = workspace_.buffers();
  for (std::size_t i = 0; i < buffers.size() && digest != expected_.digest(set); ++i) {
    if (!buffers[i]->is_output) continue;
    worst = std::fmax(worst, expected_.checker(set, i).worst_share(data_of(*buffers[i])));
    if (worst > 1) return false;
  }
  error_share_ = std::fmax(error_share_, worst);
  if (set < kRecordedSets) record_.right[set] = digest;
  return true;
}

bool Gate::is_right_again(InputSet set, std::uint8_t poison, bool by_events) {
  expected_.compute(set);
  const Digest digest = caller_.call(set, poison, {by_events, false, true}).digest;
  return caller_.output_digest() == digest && is_right(set, digest);
}

// Finds the cause by calling again, with one thing changed at a time.
void Gate::reject(InputSet set, std::uint8_t poison, bool by_events, Digest digest) {
  check_guards();
  if (calls_ > 1) check_inputs();  // a constant that an earlier call changed
  Mismatch mismatch;
  const auto& buffers = workspace_.buffers();
  for (std::size_t i = 0; i < buffers.size() && !mismatch.is_unwritten; ++i) {
    if (!buffers[i]->is_output) continue;
    // An output that was never written says most about the cause.
    const Mismatch own = describe_mismatch(expected_.checker(set, i), poison);
    if (mismatch.text.empty() || own.is_unwritten) mismatch = own;
  }
  if (mismatch.is_unwritten) mismatch.text += ". Nothing was written there";
  const Remedies remedies = remedies_for(workspace_.variant().problem());
  const bool is_first = calls_ == 1;
  const std::string on_call = "call " + std::to_string(calls_);
  bool is_stale = false;
  for (InputSet other = 0; other < kRecordedSets; ++other)
    is_stale |= is_known_right(other, digest);

  if (is_right_again(set, poison, by_events)) {
    throw WrongResult(mismatch.text + ". That was " + on_call +
                      ", and the same input then gave the right result: look for a race, a stream "
                      "that is not joined, or state that one call leaves to the next");
  }
  const bool is_repeatable = caller_.output_digest() == digest;
  if (by_events && !kEmulated && is_right_again(set, poison, false)) throw WrongResult(kNotJoined);
  if (is_first && !record_.is_verified && inputs_.vary() &&
      is_right_again(kPreparedSet, poison, by_events)) {
    throw Restart{true,
                  std::string("its result depends on what prepare() read, so some of the work may "
                              "be outside the time. If that input never changes in use, ") +
                      remedies.constant + "; otherwise move the work to run()"};
  }
  if (is_right_again(set, 0, by_events) ||
      (is_repeatable && !mismatch.is_unwritten && caller_.output_digest() != digest)) {
    throw WrongResult(mismatch.text +
                      ". The result depends on what the output held, and outputs are poisoned "
                      "before each call. " +
                      remedies.poisoned);
  }
  if (is_first) throw WrongResult(mismatch.text);
  if (is_stale) {
    throw WrongResult("the output does not follow the input: " + on_call +
                      " gave the result of an earlier one. Compute it afresh in every call. " +
                      mismatch.text);
  }
  throw WrongResult("wrong on a later call (" + on_call +
                    "), with other inputs: look for state or a result that one call leaves to the "
                    "next. " +
                    mismatch.text);
}

}  // namespace ladder
