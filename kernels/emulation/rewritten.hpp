// What workflow/building/ puts into a source as it rewrites it: in the place of `<<<...>>>` and
// `extern __shared__`, around stores to volatile arrays, and for __CUDA_ARCH__.
#pragma once

#include <type_traits>

#include "launches.hpp"

namespace ladder::emulation {

// Takes a kernel's name only where that means one function, which can take these arguments.
struct AddressOf {
  template <class Kernel, class... Arguments>
  auto operator()(Kernel* kernel, Arguments&... arguments) const
      -> decltype(kernel(arguments...), static_cast<const void*>(nullptr)) {
    return reinterpret_cast<const void*>(kernel);
  }
};

// A kernel as a launch names it: `call` calls it, and `locate` hands it to AddressOf.
template <class Call, class Locate>
struct NamedKernel {
  Call call;
  Locate locate;

  template <class... Arguments>
  void operator()(Arguments&... arguments) const {
    call(arguments...);
  }
};
template <class Call, class Locate>
NamedKernel<Call, Locate> named(Locate locate, Call call) {
  return {call, locate};
}

template <class Kernel, class... Arguments>
const void* address_of(const Kernel& kernel, Arguments&...) {
  if constexpr (std::is_pointer_v<Kernel>) return reinterpret_cast<const void*>(kernel);
  return nullptr;
}
template <class Call, class Locate, class... Arguments>
const void* address_of(const NamedKernel<Call, Locate>& kernel, Arguments&... arguments) {
  if constexpr (std::is_invocable_v<Locate, AddressOf, Arguments&...>) {
    return kernel.locate(AddressOf(), arguments...);
  }
  return nullptr;
}

// The result takes the kernel's arguments, which are thus evaluated once.
template <class Kernel>
auto configured(Kernel kernel, dim3 grid, dim3 block, std::size_t shared_bytes = 0,
                cudaStream_t stream = nullptr) {
  return [=](auto&&... arguments) {
    launch_grid(
        address_of(kernel, arguments...), [&] { kernel(arguments...); }, grid, block, shared_bytes,
        stream);
  };
}

// Whether a function takes the body that it has with __CUDA_ARCH__.
constexpr bool on_device() { return __builtin_is_constant_evaluated() || in_kernel(); }

template <class T>
T after_others(T value) {
  let_others_run();
  return value;
}

struct DynamicShared {
  template <class Array>
  operator Array&() const {
    // One at file scope is bound in every kernel that uses any, so there may be no memory.
    alignas(128) static char none;
    void* const memory = dynamic_shared_memory();
    return *static_cast<Array*>(memory ? memory : &none);
  }
};

}  // namespace ladder::emulation
