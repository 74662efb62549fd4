// Work on the host's cores.
#pragma once

#include <cstddef>

namespace ladder {

// The cores that this process may use. OMP_NUM_THREADS is ignored: Snakemake sets it to 1.
unsigned core_count();

// Inside on_threads or in_parallel: which of their threads this is.
unsigned thread_number();

void run_on_threads(unsigned threads, void (*work)(const void*, unsigned), const void* closure);

// Calls `work(thread)` on each of `threads` pooled threads, the caller being thread 0, and
// rethrows the first exception. Calls do not nest.
template <class Work>
void on_threads(unsigned threads, const Work& work) {
  run_on_threads(
      threads, [](const void* closure, unsigned i) { (*static_cast<const Work*>(closure))(i); },
      &work);
}

// Calls `work(begin, end)` on one slice of [0, count) for each core. Slices start at multiples of
// `grain`, so little work wakes few threads.
template <class Work>
void in_parallel(std::size_t count, std::size_t grain, const Work& work) {
  const std::size_t grains = (count + grain - 1) / grain;
  const unsigned threads = grains < core_count() ? grains : core_count();
  on_threads(threads, [&](unsigned thread) {
    const std::size_t end = grains * (thread + 1) / threads * grain;
    work(grains * thread / threads * grain, end < count ? end : count);
  });
}

}  // namespace ladder
