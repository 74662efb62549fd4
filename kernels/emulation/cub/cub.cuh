// Stands in for CUB's reductions and scans over a warp or a block. They keep nothing in their
// TempStorage, so a missing barrier before its reuse goes unnoticed.
#pragma once

#include <cuda/functional>

namespace ladder::emulation {

template <class T>
class Reduction {
 public:
  struct TempStorage {};

  explicit Reduction(Team team) : team_(team) {}

  // As in CUB, only the first thread gets the result. The others keep their own values.
  template <class Combine>
  T Reduce(T value, Combine combine, unsigned valid = ~0u) const {
    const T result = team_.folded(value, team_.rank() == 0 ? valid : 1, combine);
    return team_.rank() == 0 ? result : value;
  }
  template <int kItems, class Combine>
  T Reduce(const T (&items)[kItems], Combine combine) const {
    T value = items[0];
    for (int i = 1; i < kItems; ++i) value = combine(value, items[i]);
    return Reduce(value, combine);
  }
  T Sum(T value, unsigned valid = ~0u) const { return Reduce(value, Plus(), valid); }
  template <int kItems>
  T Sum(const T (&items)[kItems]) const {
    return Reduce(items, Plus());
  }

 private:
  Team team_;
};

// `in` and `out` are one item or an array of them, and may be the same. The last argument, if any,
// receives the total; or it is called with the total, and returns what precedes the first item.
template <class T>
class Scan {
 public:
  struct TempStorage {};

  explicit Scan(Team team) : team_(team) {}

  template <class In, class Out, class Combine, class... Last>
  void InclusiveScan(const In& in, Out& out, Combine combine, Last&... last) const {
    scan(in, out, true, nullptr, combine, last...);
  }
  template <class In, class Out, class Combine, class... Last,
            class = std::enable_if_t<std::is_invocable_v<Combine, T, T>>>
  void ExclusiveScan(const In& in, Out& out, T initial, Combine combine, Last&... last) const {
    scan(in, out, false, &initial, combine, last...);
  }
  template <class In, class Out, class Combine, class... Last,
            class = std::enable_if_t<std::is_invocable_v<Combine, T, T>>>
  void ExclusiveScan(const In& in, Out& out, Combine combine, Last&... last) const {
    scan(in, out, false, nullptr, combine, last...);
  }
  template <class In, class Out, class... Last>
  void InclusiveSum(const In& in, Out& out, Last&... last) const {
    InclusiveScan(in, out, Plus(), last...);
  }
  template <class In, class Out, class... Last>
  void ExclusiveSum(const In& in, Out& out, Last&... last) const {
    ExclusiveScan(in, out, T{}, Plus(), last...);
  }

 private:
  template <class In, class Out, class Combine, class... Last>
  void scan(const In& in, Out& out, bool is_inclusive, const T* initial, Combine combine,
            Last&... last) const {
    constexpr int kItems = std::is_array_v<In> ? std::extent_v<In> : 1;
    std::vector<T> items;
    if constexpr (std::is_array_v<In>) {
      items.assign(in, in + kItems);
    } else {
      items.push_back(in);
    }
    T own = items[0];
    for (int i = 1; i < kItems; ++i) own = combine(own, items[i]);

    T before = team_.folded(own, team_.rank(), combine), prefix;
    if constexpr (sizeof...(last) > 0) {
      if (hand_over(team_.folded(own, ~0u, combine), prefix, last...)) initial = &prefix;
    }
    if (initial) before = team_.rank() == 0 ? *initial : combine(*initial, before);
    for (int i = 0; i < kItems; ++i) {
      const bool is_first = i == 0 && team_.rank() == 0 && !initial;
      const T through = is_first ? items[i] : combine(before, items[i]);
      reinterpret_cast<T*>(&out)[i] = is_inclusive ? through : before;
      before = through;
    }
  }

  bool hand_over(const T& total, T&, T& aggregate) const { return aggregate = total, false; }
  template <class Callback>
  bool hand_over(const T& total, T& prefix, Callback& callback) const {
    prefix = team_.from(0, team_.rank() < warpSize ? callback(total) : total);
    return true;
  }

  Team team_;
};

// A collective that is constructed like CUB's, for that many threads of a block or of a warp.
template <class Collective, Team (*kTeam)(unsigned), unsigned kThreads>
struct Spanning : Collective {
  Spanning() : Collective(kTeam(kThreads)) {}
  explicit Spanning(typename Collective::TempStorage&) : Spanning() {}
};
template <class Collective, unsigned kThreads>
using OverWarp = Spanning<Collective, Team::tile, kThreads>;
template <class Collective, unsigned kThreads>
using OverBlock = Spanning<Collective, Team::block, kThreads>;

}  // namespace ladder::emulation

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

template <class T, int kLanes = warpSize>
using WarpReduce = ladder::emulation::OverWarp<ladder::emulation::Reduction<T>, kLanes>;
template <class T, int kLanes = warpSize>
using WarpScan = ladder::emulation::OverWarp<ladder::emulation::Scan<T>, kLanes>;
template <class T, int kX, BlockReduceAlgorithm = BLOCK_REDUCE_RAKING, int kY = 1, int kZ = 1>
using BlockReduce = ladder::emulation::OverBlock<ladder::emulation::Reduction<T>, kX * kY * kZ>;
template <class T, int kX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int kY = 1, int kZ = 1>
using BlockScan = ladder::emulation::OverBlock<ladder::emulation::Scan<T>, kX * kY * kZ>;

// CUB has these before version 3.
using Sum = ladder::emulation::Plus;
using Max = ladder::emulation::Greatest;
using Min = ladder::emulation::Least;

}  // namespace cub
