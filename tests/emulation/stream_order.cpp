// Prints, for each way to use a second stream, whether it was forked and whether it was joined.
#include <cuda_runtime.h>

namespace emulation = ladder::emulation;

cudaStream_t timed, side;
cudaEvent_t event;
int cell, other_cell;

void nothing() {}
void work(cudaStream_t stream) { emulation::configured(nothing, 1, 1, 0, stream)(); }
void order(cudaStream_t first, cudaStream_t then) {
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(then, event);
}

void report(const char* name, void (*call)()) {
  emulation::forget_work();
  emulation::mark_fork_point(timed);
  call();
  printf("%s %d %d\n", name, emulation::all_forked(), emulation::all_joined(timed));
}
#define CASE(name, ...) report(name, [] { __VA_ARGS__; })

cudaStream_t created(unsigned flags) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

int main() {
  timed = created(cudaStreamDefault);
  side = created(cudaStreamNonBlocking);
  cudaEventCreate(&event);
  CASE("own", work(timed));
  CASE("side", work(side));
  CASE("side-copy", cudaMemcpyAsync(&cell, &other_cell, 4, cudaMemcpyDefault, side));
  CASE("side-memset", cudaMemsetAsync(&cell, 0, 4, side));
  CASE("forked-and-joined", order(timed, side), work(side), order(side, timed));
  CASE("only-forked", order(timed, side), work(side));
  CASE("only-joined", work(side), order(side, timed));
  CASE("joined-too-soon", order(timed, side), order(side, timed), work(side));
  CASE("stale-event", order(timed, side), work(side), cudaStreamWaitEvent(timed, event));
  CASE("through-a-third", const auto third = created(cudaStreamNonBlocking);
       order(timed, side), work(side), order(side, third), order(third, timed));
  CASE("legacy", work(nullptr));
  CASE("per-thread", work(cudaStreamPerThread));
  CASE("blocking", work(created(cudaStreamDefault)));
  CASE("blocking-between-legacy", work(nullptr), work(created(cudaStreamDefault)), work(nullptr));
  CASE("side-between-legacy", work(nullptr), work(side), work(nullptr));
  CASE("host-waits-for-stream", work(side), cudaStreamSynchronize(side));
  CASE("host-waits-for-event", work(side), cudaEventRecord(event, side),
       cudaEventSynchronize(event));
  CASE("host-waits-for-device", cudaDeviceSynchronize(), work(side), cudaDeviceSynchronize());
  CASE("host-waits-for-another", work(side), cudaStreamSynchronize(timed));
  CASE("destroyed", const auto own = created(cudaStreamNonBlocking);
       work(own), cudaStreamDestroy(own), order(created(cudaStreamNonBlocking), timed));
  return cudaGetLastError();
}
