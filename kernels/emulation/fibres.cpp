#include "fibres.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "context.hpp"
#include "launch_limits.hpp"
#include "launches.hpp"

dim3 threadIdx, blockIdx, blockDim, gridDim;

// AddressSanitizer's fake stacks belong to host threads, which fibres share.
extern "C" const char* __asan_default_options() { return "detect_stack_use_after_return=0"; }

namespace ladder::emulation {
namespace {

// At a power of two apart, the tops of all stacks would compete for the same cache sets.
constexpr std::size_t kStackBytes = (128 << 10) + 320;

// Starting a fibre takes system calls, so each serves the same thread of one block after another.
struct Fibre {
  Context context;
  bool started;
};

Fibre fibres[kMaxThreads];
Context scheduler;

struct Warp {
  unsigned alive = 0;
  unsigned awaited[warpSize] = {};  // the mask that each lane waits on, or 0
  std::uint64_t offered[warpSize] = {};
  int line[warpSize] = {};  // where each lane asks which lanes are active, or 0
};

struct NamedBarrier {
  unsigned warps = 0;  // that have arrived
  std::vector<unsigned> waiting;
};

// A fibre runs until it waits or ends, so a missing barrier shows as a wrong result.
class Block {
 public:
  Block(void (*kernel)(void*), void* arguments, std::size_t shared_bytes);
  ~Block() { std::free(shared_); }

  // False if the remaining threads wait for each other forever.
  bool run();
  void block_barrier();
  void warp_barrier(unsigned mask);
  void range_barrier(unsigned first, unsigned count);
  void named_barrier(unsigned number, unsigned warps, bool waits);
  void let_others_run() {
    ready_.push_back(running_);
    suspend();
  }

  void* shared() const { return shared_; }
  unsigned thread_rank() const { return running_; }
  unsigned lane() const { return running_ % warpSize; }
  Warp& warp() { return warps_[running_ / warpSize]; }

 private:
  LADDER_SWITCHES_STACKS static void serve();
  void resume();
  void suspend() { switch_context(fibres[running_].context, scheduler); }
  void run_thread();
  void release_block();
  void release_warp(unsigned mask);

  void (*kernel_)(void*);
  void* arguments_;
  void* shared_ = nullptr;
  unsigned alive_ = blockDim.x * blockDim.y * blockDim.z;
  unsigned running_ = 0;
  std::vector<Warp> warps_{(alive_ + warpSize - 1) / warpSize};
  std::deque<unsigned> ready_;
  std::vector<unsigned> at_barrier_;
  std::map<std::pair<unsigned, unsigned>, std::vector<unsigned>> at_range_barriers_;
  std::array<NamedBarrier, 16> named_barriers_;
};

Block* current = nullptr;
thread_local bool runs_block = false;
bool warps_reversed = false;

Block::Block(void (*kernel)(void*), void* arguments, std::size_t shared_bytes)
    : kernel_(kernel), arguments_(arguments) {
  if (shared_bytes > 0 && posix_memalign(&shared_, 128, shared_bytes) == 0) {
    std::memset(shared_, 0xcd, shared_bytes);
  }
  for (unsigned thread = 0; thread < alive_; ++thread) {
    warps_[thread / warpSize].alive |= 1u << thread % warpSize;
  }
  for (unsigned turn = 0; turn < warps_.size(); ++turn) {
    const unsigned first = (warps_reversed ? warps_.size() - 1 - turn : turn) * warpSize;
    for (unsigned thread = first; thread < std::min(first + warpSize, alive_); ++thread) {
      ready_.push_back(thread);
    }
  }
}

bool Block::run() {
  current = this;
  runs_block = true;
  while (!ready_.empty()) {
    running_ = ready_.front();
    ready_.pop_front();
    threadIdx = {running_ % blockDim.x, running_ / blockDim.x % blockDim.y,
                 running_ / (blockDim.x * blockDim.y)};
    resume();
  }
  current = nullptr;
  if (alive_ != 0) std::fill_n(fibres, kMaxThreads, Fibre{});  // some are stuck in the kernel
  return alive_ == 0;
}

void Block::resume() {
  static const std::unique_ptr<char[]> stacks(new char[kMaxThreads * kStackBytes]);
  if (Fibre& fibre = fibres[running_]; std::exchange(fibre.started, true)) {
    switch_context(scheduler, fibre.context);
  } else {
    start_context(scheduler, serve, stacks.get() + running_ * kStackBytes, kStackBytes);
  }
}

void Block::serve() {
  Context& own = fibres[current->running_].context;
  for (;;) {
    current->run_thread();
    switch_context(own, scheduler);
  }
}

void Block::run_thread() {
  kernel_(arguments_);
  // As on a GPU, no barrier waits for a thread that has ended.
  --alive_;
  warp().alive &= ~(1u << lane());
  release_block();
  for (const unsigned mask : warp().awaited) {
    if (mask != 0) release_warp(mask);
  }
}

void Block::block_barrier() {
  at_barrier_.push_back(running_);
  release_block();
  suspend();
}

void Block::release_block() {
  if (at_barrier_.size() < alive_) return;
  ready_.insert(ready_.end(), at_barrier_.begin(), at_barrier_.end());
  at_barrier_.clear();
}

void Block::range_barrier(unsigned first, unsigned count) {
  std::vector<unsigned>& waiting = at_range_barriers_[{first, count}];
  waiting.push_back(running_);
  if (waiting.size() == count) {
    ready_.insert(ready_.end(), waiting.begin(), waiting.end());
    waiting.clear();
  }
  suspend();
}

void Block::named_barrier(unsigned number, unsigned warps, bool waits) {
  warp_barrier(~0u);
  NamedBarrier& barrier = named_barriers_.at(number);
  if (waits) barrier.waiting.push_back(running_);
  // Lanes go on in order, so the highest one arrives for its warp.
  if (warp().alive >> lane() == 1 && ++barrier.warps == warps) {
    ready_.insert(ready_.end(), barrier.waiting.begin(), barrier.waiting.end());
    barrier = {};
  }
  if (waits) suspend();
}

void Block::warp_barrier(unsigned mask) {
  warp().awaited[lane()] = mask;
  release_warp(mask);
  suspend();
}

void Block::release_warp(unsigned mask) {
  Warp& lanes = warp();
  const unsigned needed = mask & lanes.alive;
  for (unsigned rest = needed; rest != 0; rest &= rest - 1) {
    if (lanes.awaited[__builtin_ctz(rest)] != mask) return;
  }
  for (unsigned rest = needed; rest != 0; rest &= rest - 1) {
    lanes.awaited[__builtin_ctz(rest)] = 0;
    ready_.push_back(running_ - lane() + __builtin_ctz(rest));
  }
}

std::mutex shared_limits_mutex;
auto& shared_limits() {
  static std::map<const void*, std::size_t> by_kernel;
  return by_kernel;
}

// The running kernel's __launch_bounds__, which only its body can tell.
std::size_t bounded_to = kMaxThreads;
// Likewise the running block's static shared memory.
std::size_t static_shared_bytes = 0;

}  // namespace

void set_shared_limit(const void* kernel, std::size_t bytes) {
  const std::lock_guard lock(shared_limits_mutex);
  shared_limits()[kernel] = bytes;
  shared_limits()[nullptr] =
      std::max({shared_limits()[nullptr], bytes, std::size_t{kSharedBytesWithoutOptIn}});
}

bool has_shared_limit(const void* kernel) {
  const std::lock_guard lock(shared_limits_mutex);
  return shared_limits().count(kernel);
}

std::size_t shared_limit(const void* kernel) {
  const std::lock_guard lock(shared_limits_mutex);
  const auto found = shared_limits().find(kernel);
  return found == shared_limits().end() ? kSharedBytesWithoutOptIn : found->second;
}

void run_grid(dim3 grid, dim3 block, std::size_t shared_bytes, bool has_opted_in,
              void (*kernel)(void*), void* arguments) {
  static std::mutex one_kernel_at_a_time;
  const std::lock_guard lock(one_kernel_at_a_time);
  const std::size_t blocks = std::size_t{grid.x} * grid.y * grid.z;
  if (!launch_is_valid(grid, block, shared_bytes)) return;
  bounded_to = kMaxThreads;
  gridDim = grid;
  blockDim = block;
  bool finished = true;
  for (std::size_t i = 0; i < blocks && finished && bounded_to >= threads_in(block); ++i) {
    blockIdx = dim3(i % grid.x, i / grid.x % grid.y, i / grid.x / grid.y);
    static_shared_bytes = 0;
    std::thread([&] { finished = Block(kernel, arguments, shared_bytes).run(); }).join();
    if (!shared_memory_fits(static_shared_bytes, shared_bytes, has_opted_in)) return;
  }
  if (!finished) fail(cudaErrorLaunchTimeout);
  if (bounded_to < threads_in(block)) {
    fail(cudaErrorInvalidValue,
         "a block has %zu threads, and the kernel's __launch_bounds__ allow %zu: launch smaller "
         "blocks, or raise the bound",
         threads_in(block), bounded_to);
  }
}

void reverse_warps(bool reversed) { warps_reversed = reversed; }

bool beyond_launch_bounds(std::size_t threads, std::size_t, std::size_t) {
  if (threads != 0) bounded_to = threads;
  return bounded_to < threads_in(blockDim);
}

bool count_static_shared(std::size_t bytes) {
  static_shared_bytes += bytes;
  return true;
}

bool in_kernel() { return runs_block; }
void* dynamic_shared_memory() { return current ? current->shared() : nullptr; }
unsigned thread_rank() { return current->thread_rank(); }
unsigned lane() { return current->lane(); }
void let_others_run() {
  if (runs_block) current->let_others_run();
}
void block_barrier() { current->block_barrier(); }
void warp_barrier(unsigned mask) { current->warp_barrier(mask); }
void range_barrier(unsigned first, unsigned count) { current->range_barrier(first, count); }
void named_barrier(unsigned number, unsigned warps, bool waits) {
  current->named_barrier(number, warps, waits);
}

std::uint64_t warp_exchange(unsigned mask, std::uint64_t value, unsigned source_lane) {
  current->warp().offered[lane()] = value;
  warp_barrier(mask);
  value = current->warp().offered[source_lane];
  warp_barrier(mask);
  return value;
}

unsigned warp_gather(unsigned mask, std::uint64_t value, std::uint64_t (&offered)[warpSize]) {
  Warp& warp = current->warp();
  warp.offered[lane()] = value;
  warp_barrier(mask);
  std::memcpy(offered, warp.offered, sizeof offered);
  const unsigned lanes = mask & warp.alive;
  warp_barrier(mask);
  return lanes;
}

unsigned lanes_arriving_at(int line) {
  Warp& warp = current->warp();
  warp.line[lane()] = line;
  current->let_others_run();
  unsigned lanes = 0;
  for (int other = 0; other < warpSize; ++other)
    lanes |= unsigned{warp.line[other] == line} << other;
  current->let_others_run();
  warp.line[lane()] = 0;
  return lanes;
}

}  // namespace ladder::emulation
