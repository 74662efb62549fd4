// Supports: the sets of three signals from which one gate can make a wanted value.
//
// For every input on which the value is 1 and every input on which it is 0, one of the three must
// differ between the two. A sample of such pairs rules out nearly all sets, 64 at a time.
#pragma once

#include <algorithm>
#include <random>

#include "aes/search/network.hpp"

namespace search {

using Signals = std::uint64_t;  // a bit for each candidate
constexpr int kMostCandidates = 64;

// Word w of entry i holds the candidates that are 1 on input 64 w + i.
inline std::array<Truth, 64> by_input(const Network& network, const std::vector<int>& candidates) {
  std::array<Truth, 64> rows{};
  for (std::size_t c = 0; c < candidates.size(); ++c) rows[c] = network.values[candidates[c]];
  for (int distance = 1; distance < 64; distance *= 2) {
    const std::uint64_t low = ~0ull / ((1ull << distance) + 1);
    for (int i = 0; i < 64; i = (i + distance + 1) & ~distance) {
      const Truth swapped = rows[i].with(rows[i + distance],
                                         [=](auto a, auto b) { return (a >> distance ^ b) & low; });
      rows[i] = rows[i].with(swapped, [=](auto a, auto b) { return a ^ b << distance; });
      rows[i + distance] = rows[i + distance] ^ swapped;
    }
  }
  return rows;
}

// For each sampled pair, the candidates that tell it apart. The pair with the fewest is first.
inline std::array<Signals, 128> sample_pairs(const std::array<Truth, 64>& rows, const Truth& ones,
                                             const Truth& zeros, std::mt19937_64& random) {
  Signals sides[2][256];
  std::uint64_t counts[2] = {};
  for (const int side : {0, 1}) {
    (side ? ones : zeros).each([&](int i) {
      sides[side][counts[side]++] = rows[i % 64].words[i / 64];
    });
  }
  std::array<Signals, 128> pairs;
  std::uint64_t draw = random();
  for (Signals& pair : pairs) {
    draw = draw * 6364136223846793005 + 1;  // Knuth's multiplier: much cheaper than `random`
    pair = sides[0][(draw >> 48) * counts[0] >> 16] ^
           sides[1][(draw >> 32 & 0xffff) * counts[1] >> 16];
  }
  const auto fewer = [](Signals a, Signals b) {
    return __builtin_popcountll(a) < __builtin_popcountll(b);
  };
  std::swap(pairs[0], *std::min_element(pairs.begin(), pairs.end(), fewer));
  return pairs;
}

// Calls `use` with every three candidates that pass the sample. `Network::decides` has the last
// word.
template <class Use>
void each_likely_support(const Network& network, const std::vector<int>& candidates,
                         const Truth& ones, const Truth& zeros, std::mt19937_64& random, Use use) {
  if (!ones.any() || !zeros.any()) return;
  const auto pairs = sample_pairs(by_input(network, candidates), ones, zeros, random);
  const auto lowest = [](Signals set) { return __builtin_ctzll(set); };
  Signals untried = ~Signals{0} >> (64 - candidates.size());
  for (Signals firsts = pairs[0]; firsts; firsts &= firsts - 1) {
    const int a = lowest(firsts);
    untried &= ~(Signals{1} << a);
    constexpr int kKept = 32;  // of the pairs that `a` leaves to the other two
    Signals left[kKept];
    int count = 0;
    for (std::size_t i = 1; i < pairs.size() && count < kKept; ++i) {
      left[count] = pairs[i];
      count += ~pairs[i] >> a & 1;
    }
    std::fill(left + count, left + kKept, ~Signals{0});
    Signals others = untried;
    for (Signals seconds = left[0] & untried; seconds; seconds &= seconds - 1) {
      const int b = lowest(seconds);
      Signals thirds = others &= ~(Signals{1} << b);
      for (const Signals pair : left) thirds &= pair | -(pair >> b & 1);
      for (; thirds; thirds &= thirds - 1) {
        use(std::array<int, 3>{candidates[a], candidates[b], candidates[lowest(thirds)]});
      }
    }
  }
}

}  // namespace search
