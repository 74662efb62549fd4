// Stands in for CUDA's header of the same name, for groups within a block. Blocks run one after
// another, so a grid has ranks and sizes but no sync(), and there are no clusters.
#pragma once

#include "collectives.hpp"

namespace cooperative_groups {

class thread_group {
 public:
  explicit thread_group(ladder::emulation::Team members) : team(members) {}

  void sync() const { team.sync(); }
  unsigned thread_rank() const { return team.rank(); }
  unsigned size() const { return team.size(); }
  unsigned num_threads() const { return team.size(); }

  ladder::emulation::Team team;
};

struct thread_block : thread_group {
  thread_block() : thread_group(ladder::emulation::Team::block()) {}

  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

// Part `meta_rank` of the `meta_size` that its parent was cut into. Tiles derive from it.
class coalesced_group : public thread_group {
 public:
  explicit coalesced_group(ladder::emulation::Team members, unsigned meta_rank = 0,
                           unsigned meta_size = 1)
      : thread_group(members), meta_rank_(meta_rank), meta_size_(meta_size) {}

  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }

  template <class T>
  T shfl(T value, unsigned rank) const {
    return team.from(rank % size(), value);
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return team.from(thread_rank() + delta, value);
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return team.from(thread_rank() - delta, value);
  }
  template <class T>
  T shfl_xor(T value, unsigned flipped) const {
    return team.from(thread_rank() ^ flipped, value);
  }

  int any(int predicate) const {
    return team.folded(predicate != 0, size(), ladder::emulation::BitOr());
  }
  int all(int predicate) const { return !any(!predicate); }
  unsigned ballot(int predicate) const { return by_rank(__ballot_sync(team.mask(), predicate)); }
  template <class T>
  unsigned match_any(T value) const {
    return by_rank(__match_any_sync(team.mask(), value));
  }

 private:
  unsigned by_rank(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rest = team.mask(), rank = 0; rest != 0; rest &= rest - 1, ++rank) {
      ranks |= (lanes >> __builtin_ctz(rest) & 1) << rank;
    }
    return ranks;
  }

  unsigned meta_rank_, meta_size_;
};

template <unsigned kMostThreads = 1024>
struct block_tile_memory {};

inline thread_block this_thread_block() { return {}; }
template <unsigned kMostThreads>
thread_block this_thread_block(block_tile_memory<kMostThreads>&) {
  return {};
}
inline coalesced_group coalesced_threads(int line = __builtin_LINE()) {
  return coalesced_group(ladder::emulation::Team::of_lanes(__activemask(line)));
}

template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(
      ladder::emulation::Team::of_lanes(__match_any_sync(parent.team.mask(), label)));
}
inline coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
  return labeled_partition(parent, predicate);
}

// As on a GPU, the threads of the parent need not meet for this.
inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  const unsigned part = parent.thread_rank() / size;
  unsigned mask = 0;
  for (unsigned rest = parent.team.mask(), rank = 0; rest != 0; rest &= rest - 1, ++rank) {
    if (rank / size == part) mask |= rest & -rest;
  }
  const ladder::emulation::Team members =
      mask ? ladder::emulation::Team::of_lanes(mask) : ladder::emulation::Team::tile(size);
  return coalesced_group(members, part, (parent.size() + size - 1) / size);
}

template <unsigned kSize, class Parent = void>
struct thread_block_tile : coalesced_group {
  thread_block_tile(const coalesced_group& lanes) : coalesced_group(lanes) {}

  static constexpr unsigned size() { return kSize; }
  static constexpr unsigned num_threads() { return kSize; }
};

template <unsigned kSize, class Parent>
thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  return tiled_partition(parent, kSize);
}
inline thread_block_tile<1> this_thread() { return tiled_partition(this_thread_block(), 1); }

struct grid_group {
  using Count = unsigned long long;

  static dim3 block_index() { return blockIdx; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 group_dim() { return gridDim; }
  static Count num_blocks() { return Count{gridDim.x} * gridDim.y * gridDim.z; }
  static Count block_rank() {
    return (Count{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static Count num_threads() { return num_blocks() * thread_block().size(); }
  static Count size() { return num_threads(); }
  static Count thread_rank() {
    return block_rank() * thread_block().size() + thread_block().thread_rank();
  }
  // Never defined: only a program that could call it fails to link.
  void sync() const;
};
inline grid_group this_grid() { return {}; }

template <class Group>
void sync(const Group& group) {
  group.sync();
}

#define LADDER_OPERATION(name, Base) \
  template <class T>                 \
  struct name : ladder::emulation::Base {};
LADDER_OPERATION(plus, Plus)
LADDER_OPERATION(less, Least)
LADDER_OPERATION(greater, Greatest)
LADDER_OPERATION(bit_and, BitAnd)
LADDER_OPERATION(bit_or, BitOr)
LADDER_OPERATION(bit_xor, BitXor)
#undef LADDER_OPERATION

template <class T, class Combine>
T reduce(const thread_group& group, T value, Combine combine) {
  return group.team.folded(value, group.size(), combine);
}
template <class T, class Combine = plus<T>>
T inclusive_scan(const thread_group& group, T value, Combine combine = {}) {
  return group.team.folded(value, group.thread_rank() + 1, combine);
}
template <class T, class Combine = plus<T>>
T exclusive_scan(const thread_group& group, T value, Combine combine = {}) {
  const T before = group.team.folded(value, group.thread_rank(), combine);
  return group.thread_rank() == 0 ? T{} : before;
}

template <class Function, class... Arguments>
void invoke_one(const thread_group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(arguments...);
}

// Each thread copies its share at once, so the others' shares are there only after wait().
inline void memcpy_async(const thread_group& group, void* to, const void* from, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes; i += group.size()) {
    static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  }
}
inline void wait(const thread_group& group) { group.sync(); }
template <unsigned kPending>
void wait_prior(const thread_group& group) {
  group.sync();
}

}  // namespace cooperative_groups
