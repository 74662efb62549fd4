// Work on the host's cores.
#pragma once

#include <atomic>
#include <cstddef>

namespace ladder {

// The cores that this process may use, and at most LADDER_CORES, which the pipeline sets to a
// container's quota. OMP_NUM_THREADS is ignored: Snakemake sets it to 1.
unsigned core_count();

// Inside on_threads or in_parallel: which of their threads this is.
unsigned thread_number();

// The most threads that a call has used since this was last asked.
unsigned take_most_threads();

// Sends idle threads to sleep now, so that they cannot slow a sample that uses one core.
void rest_threads();

void run_on_threads(unsigned threads, void (*work)(const void*, unsigned), const void* closure);

// Calls `work(thread)` on each of `threads` pooled threads, the caller being thread 0, and
// rethrows the first exception. Calls do not nest.
template <class Work>
void on_threads(unsigned threads, const Work& work) {
  run_on_threads(
      threads, [](const void* closure, unsigned i) { (*static_cast<const Work*>(closure))(i); },
      &work);
}

// Calls `work(begin, end)` on slices that together cover [0, count), on all cores. Slices start at
// multiples of `grain`, so little work wakes few threads. Threads draw slices as they get free:
// with equal shares, one disturbed core would hold up the rest.
template <class Work>
void in_parallel(std::size_t count, std::size_t grain, const Work& work) {
  constexpr std::size_t kSlicesEach = 16;
  const std::size_t grains = (count + grain - 1) / grain;
  const std::size_t slice = (1 + grains / (kSlicesEach * core_count())) * grain;
  std::atomic<std::size_t> next{0};
  on_threads(grains < core_count() ? grains : core_count(), [&](unsigned) {
    for (std::size_t begin; (begin = next.fetch_add(slice)) < count;) {
      work(begin, count - begin < slice ? count : begin + slice);
    }
  });
}

}  // namespace ladder
