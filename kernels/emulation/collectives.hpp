// What cooperative groups and CUB are built on: threads that pool a value of any type.
#pragma once

#include <vector>

#include "cuda_runtime.h"

namespace ladder::emulation {

// Some lanes of the running thread's warp, a tile of several warps, or the whole block. Ranks count
// the members in order.
class Team {
 public:
  // The values of the first `size` threads count, though all must take part.
  static Team block(unsigned size = blockDim.x * blockDim.y * blockDim.z) {
    return Team(Kind::Block, 0, size);
  }
  static Team of_lanes(unsigned mask) { return Team(Kind::Lanes, mask, __popc(mask)); }
  // The thread's part, if warps or the block are cut into parts of `size` threads.
  static Team tile(unsigned size) {
    if (size > warpSize) return Team(Kind::Warps, 0, size);
    return of_lanes(~0u >> (warpSize - size) << lane() / size * size);
  }

  unsigned mask() const { return mask_; }  // 0 unless it is within a warp
  unsigned size() const { return size_; }
  unsigned rank() const {
    return mask_ ? __popc(mask_ & ((1u << lane()) - 1)) : thread_rank() - first();
  }
  void sync() const {
    if (kind_ == Kind::Lanes) warp_barrier(mask_);
    if (kind_ == Kind::Warps) range_barrier(first(), size_);
    if (kind_ == Kind::Block) block_barrier();
  }

  // Gives `use` the members' values, by rank, and returns its result. Members that have ended, or
  // that the block is too small to have, are null.
  template <class T, class Use>
  auto pool(const T& value, Use use) const {
    static const T* offered[1024];
    const T** const own = offered + thread_rank();
    *own = &value;
    sync();
    std::vector<const T*> values(offered + first(), offered + first() + (mask_ ? 0 : size_));
    for (unsigned rest = mask_; rest != 0; rest &= rest - 1) {
      values.push_back((own - lane())[__builtin_ctz(rest)]);
    }
    const auto result = use(values);
    sync();
    *own = nullptr;
    return result;
  }

  // The value of the member with that rank; where there is none, the thread's own.
  template <class T>
  T from(unsigned rank, const T& value) const {
    return pool(value,
                [&](auto& all) { return rank < all.size() && all[rank] ? *all[rank] : value; });
  }

  // Combines the values of the first `count` members, in order.
  template <class T, class Combine>
  T folded(const T& value, unsigned count, Combine combine) const {
    return pool(value, [&](auto& all) {
      T result = all[0] ? *all[0] : value;
      for (unsigned i = 1; i < count && i < all.size(); ++i) {
        if (all[i]) result = combine(result, *all[i]);
      }
      return result;
    });
  }

 private:
  enum class Kind { Lanes, Warps, Block };

  Team(Kind kind, unsigned mask, unsigned size) : kind_(kind), mask_(mask), size_(size) {}
  unsigned first() const { return kind_ == Kind::Warps ? thread_rank() / size_ * size_ : 0; }

  Kind kind_;
  unsigned mask_, size_;
};

#define LADDER_OPERATION(name, result)           \
  struct name {                                  \
    template <class T>                           \
    T operator()(const T& a, const T& b) const { \
      return result;                             \
    }                                            \
  };
LADDER_OPERATION(Plus, a + b)
LADDER_OPERATION(Least, b < a ? b : a)
LADDER_OPERATION(Greatest, a < b ? b : a)
LADDER_OPERATION(BitAnd, (a & b))
LADDER_OPERATION(BitOr, a | b)
LADDER_OPERATION(BitXor, a ^ b)
#undef LADDER_OPERATION

}  // namespace ladder::emulation
