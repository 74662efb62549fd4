// Switching between the stacks of fibres.
#pragma once

#include <ucontext.h>

#include <cstddef>

// The sanitizers expect a function to return on the stack and the host thread where it began.
#define LADDER_SWITCHES_STACKS __attribute__((noipa, no_sanitize("address", "thread")))

namespace ladder::emulation {

#if defined(__x86_64__) && !defined(LADDER_PORTABLE_SWITCH)

// Where a stack was left. swapcontext also saves the signal mask, by a system call that costs
// more than most kernels do between two barriers. GCC's builtins save only registers.
struct Context {
  void* place[5];
};

// GCC wants the two builtins in different functions.
LADDER_SWITCHES_STACKS inline void jump(Context& to) { __builtin_longjmp(to.place, 1); }

LADDER_SWITCHES_STACKS inline void switch_context(Context& from, Context& to) {
  if (__builtin_setjmp(from.place) == 0) jump(to);
}

LADDER_SWITCHES_STACKS inline void switch_context(Context& from, ucontext_t& to) {
  ucontext_t unused;
  // Unlike setcontext, this has AddressSanitizer forget what the stack held before.
  if (__builtin_setjmp(from.place) == 0) swapcontext(&unused, &to);
}

#else

using Context = ucontext_t;

LADDER_SWITCHES_STACKS inline void switch_context(Context& from, Context& to) {
  swapcontext(&from, &to);
}

#endif

// Leaves `from` for `entry`, on a stack of its own. `entry` must not return.
inline void start_context(Context& from, void (*entry)(), char* stack, std::size_t bytes) {
  ucontext_t fresh;
  getcontext(&fresh);
  fresh.uc_stack = {stack, 0, bytes};
  fresh.uc_link = nullptr;
  makecontext(&fresh, entry, 0);
  switch_context(from, fresh);
}

}  // namespace ladder::emulation
