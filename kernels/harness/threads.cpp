#include "harness/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace ladder {
namespace {

// Waking a sleeping thread costs as much as encrypting a few hundred KiB, which would make an
// all-core baseline look slow. So a worker stays awake between the samples of a case.
constexpr std::chrono::milliseconds kStayAwake{2};

thread_local unsigned own_number = 0;
std::atomic<bool> resting{false};

const cpu_set_t& allowed_cores() {
  static const cpu_set_t allowed = [] {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    return cores;
  }();
  return allowed;
}

// The scheduler takes longer to spread new threads over the cores than a case takes to measure.
// The first core is left for the calling thread.
void stay_on_own_core(unsigned index) {
  // Containers with a quota share the host's cores, and would all pick the first few.
  if (core_count() < static_cast<unsigned>(CPU_COUNT(&allowed_cores()))) return;
  for (unsigned core = 0, seen = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &allowed_cores()) || seen++ != index) continue;
    cpu_set_t own{};
    CPU_SET(core, &own);
    sched_setaffinity(0, sizeof own, &own);
  }
}

class Worker {
 public:
  explicit Worker(unsigned index) {
    std::thread([this, index] { serve(index); }).detach();
  }

  void start(void (*work)(const void*, unsigned), const void* closure) {
    work_ = work;
    closure_ = closure;
    const std::lock_guard lock(mutex_);
    busy_ = true;
    wake_.notify_one();
  }

  std::exception_ptr finish() {
    while (busy_) std::this_thread::yield();
    return std::exchange(error_, nullptr);
  }

 private:
  void serve(unsigned index) {
    own_number = index;
    stay_on_own_core(index);
    for (;;) {
      const auto bedtime = std::chrono::steady_clock::now() + kStayAwake;
      while (!busy_ && !resting.load(std::memory_order_relaxed) &&
             std::chrono::steady_clock::now() < bedtime) {
        std::this_thread::yield();
      }
      if (!busy_) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [this] { return busy_.load(); });
      }
      try {
        work_(closure_, index);
      } catch (...) {
        error_ = std::current_exception();
      }
      busy_ = false;
    }
  }

  void (*work_)(const void*, unsigned) = nullptr;
  const void* closure_ = nullptr;
  std::exception_ptr error_;
  std::atomic<bool> busy_{false};
  std::mutex mutex_;
  std::condition_variable wake_;
};

// Never destroyed: its threads outlive main.
std::deque<Worker>& workers = *new std::deque<Worker>;
unsigned most_threads = 1;

}  // namespace

unsigned core_count() {
  static const unsigned count = [] {
    const int allowed = std::max(1, CPU_COUNT(&allowed_cores()));
    const char* text = std::getenv("LADDER_CORES");
    const int quota = text ? std::atoi(text) : 0;
    return quota > 0 ? std::min(quota, allowed) : allowed;
  }();
  return count;
}

unsigned thread_number() { return own_number; }

unsigned take_most_threads() { return std::exchange(most_threads, 1); }

void rest_threads() { resting.store(true, std::memory_order_relaxed); }

void run_on_threads(unsigned threads, void (*work)(const void*, unsigned), const void* closure) {
  if (threads == 0) return;
  if (threads > 1) resting.store(false, std::memory_order_relaxed);
  most_threads = std::max(most_threads, threads);
  while (workers.size() + 1 < threads) workers.emplace_back(workers.size() + 1);
  for (unsigned i = 1; i < threads; ++i) workers[i - 1].start(work, closure);
  std::exception_ptr error;
  try {
    work(closure, 0);
  } catch (...) {
    error = std::current_exception();
  }
  for (unsigned i = 1; i < threads; ++i) {
    if (const std::exception_ptr other = workers[i - 1].finish(); !error) error = other;
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace ladder
