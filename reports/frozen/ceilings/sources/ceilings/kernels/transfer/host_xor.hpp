#pragma once

#include <cstddef>
#include <cstdint>

namespace transfer {

// out = a XOR b on this thread. `out` may be `b`.
void xor_on_host(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out,
                 std::size_t bytes);

}  // namespace transfer
