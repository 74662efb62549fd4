// The S-box's last layer: eight XORs of eighteen products, in few gates.
//
// A gate XORs up to three earlier sums, or one earlier sum and a product, whose AND it then does
// too. The search keeps only a set of sums, in no order and with no wires. A move drops one, and if
// some can then no longer be made, puts in another with which they can. Swapping one for one, it
// wanders until a sum is spare. That rewires far more at once than a move on the whole circuit.
#pragma once

#include <algorithm>
#include <bitset>
#include <random>
#include <vector>

namespace search {

constexpr int kProducts = 18;
constexpr int kMovesForOneMore = 100;  // of those that fail. One sum more leads out of dead ends.
using Sum = unsigned;                  // a bit for each product in it

// The sums that are made so far, each from those before it.
class MadeSums {
 public:
  std::vector<Sum> in_order;

  // Makes as many as it can, and returns the others.
  std::vector<Sum> make(std::vector<Sum> wanted) {
    for (std::size_t before = 0; before != wanted.size();) {
      before = wanted.size();
      const auto made = [this](Sum sum) { return can_make(sum) && (add(sum), true); };
      wanted.erase(std::remove_if(wanted.begin(), wanted.end(), made), wanted.end());
    }
    return wanted;
  }

  // The sums that can be made, and from which one of `targets` is a single gate away.
  std::vector<Sum> leading_to(const std::vector<Sum>& targets, Sum except) const {
    std::vector<Sum> addends = pair_list_, found;
    for (int i = 0; i < kProducts; ++i) addends.push_back(1u << i);
    for (const Sum target : targets) {
      for (const Sum addend : addends) {
        const Sum sum = target ^ addend;
        if (sum != except && can_make(sum)) found.push_back(sum);
      }
    }
    return found;
  }

 private:
  static bool is_product(Sum sum) { return sum && !(sum & (sum - 1)); }

  bool can_make(Sum sum) const {
    const auto completes = [&](Sum made) { return is_product(sum ^ made) || pairs_[sum ^ made]; };
    return is_product(sum) || std::any_of(in_order.begin(), in_order.end(), completes);
  }

  void add(Sum sum) {
    const auto note = [this](Sum pair) { pairs_.set(pair), pair_list_.push_back(pair); };
    for (const Sum made : in_order) note(sum ^ made);
    note(sum);
    in_order.push_back(sum);
  }

  std::bitset<1 << kProducts> pairs_;  // the XORs of one or two of them
  std::vector<Sum> pair_list_;
};

// A few sums that include the outputs, in an order in which each takes one gate.
inline std::vector<Sum> output_layer(const std::vector<Sum>& outputs, long moves,
                                     std::mt19937_64& random) {
  const auto has = [](const std::vector<Sum>& sums, Sum sum) {
    return std::count(sums.begin(), sums.end(), sum) > 0;
  };
  std::vector<Sum> sums;
  for (const Sum output : outputs) {
    for (Sum part = output; part; part &= part - 1) {
      if (!has(sums, part)) sums.push_back(part);
    }
  }
  std::vector<Sum> best = sums;
  for (long move = 0; move < moves; ++move) {
    std::vector<Sum> others = sums;
    const auto dropped = others.begin() + random() % others.size();
    if (has(outputs, *dropped)) continue;
    const Sum old = *dropped;
    others.erase(dropped);
    MadeSums made;
    const std::vector<Sum> stuck = made.make(others);
    if (stuck.empty()) {
      sums = others;
      if (sums.size() < best.size()) best = sums;
      continue;
    }
    const std::vector<Sum> fitting = made.leading_to(stuck, /*except=*/old);
    if (fitting.empty()) continue;
    const Sum fresh = fitting[random() % fitting.size()];
    made.make({fresh});
    if (made.make(stuck).empty()) {
      sums = made.in_order;
    } else if (sums.size() == best.size() && random() % kMovesForOneMore == 0) {
      sums.push_back(fresh);
    }
  }
  MadeSums made;
  made.make(best);
  return made.in_order;
}

}  // namespace search
