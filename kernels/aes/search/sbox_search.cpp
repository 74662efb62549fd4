// Searches for an S-box circuit with few three-input gates, and prints it as a header.
//
//   g++ -O3 -std=c++17 -Ikernels -Ikernels/emulation kernels/aes/search/sbox_search.cpp -o search
//   ./search forward SEED MOVES > kernels/aes/forward_sbox.cuh   # or inverse; a million take 30 s
//
// Each header names the arguments that give it again. Seeds differ by a few gates.
//
// Simulated annealing, from the circuit of tower.hpp. A move makes one gate anew from other
// signals, with or without one more gate, and may change its value wherever no output notices.
// Gates that fall out of use vanish.
#include <bitset>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "aes/search/supports.hpp"
#include "aes/search/tower.hpp"

namespace search {
namespace {

using Gates = std::bitset<256>;
// How often a move may leave one gate more, at the start and at the end.
constexpr double kHot = 0.005, kCold = 0.002;

std::mt19937_64 random;

// Where the outputs depend on this gate, and the signals that do not.
Truth cared_for(Network network, int gate, std::vector<int>& independent) {
  const std::vector<Truth> before = network.values;
  std::vector<bool> depends(network.gates.size());
  depends[gate] = true;
  network.values[gate] = ~network.values[gate];
  for (int i = 0; i < static_cast<int>(network.gates.size()); ++i) {
    const auto& in = network.gates[i].inputs;
    if (i > gate && (depends[in[0]] || depends[in[1]] || depends[in[2]])) {
      depends[i] = true;
      network.values[i] = network.evaluate(network.gates[i]);
    }
    if (!depends[i]) independent.push_back(i);
  }
  Truth cared;
  for (const int output : network.outputs)
    cared = cared | (before[output] ^ network.values[output]);
  return cared;
}

// A signal that already feeds the gate, one or two gates back, or now and then any other.
int nearby(const Network& network, int gate, const std::vector<int>& candidates) {
  if (random() % 4 == 0) return candidates[random() % candidates.size()];
  const int input = network.gates[gate].inputs[random() % 3];
  return input < kInputs || random() % 2 ? input : network.gates[input].inputs[random() % 3];
}

// For each signal, the gates that it keeps in use, of those that only this gate needs now.
std::vector<Gates> keeps_of(const Network& network, int gate) {
  Gates needed;
  for (const int output : network.outputs) needed.set(output);
  for (int i = network.gates.size() - 1; i >= kInputs; --i) {
    if (i == gate || !needed[i]) continue;
    for (const int input : network.gates[i].inputs) needed.set(input);
  }
  std::vector<Gates> keeps(network.gates.size());
  for (int i = kInputs; i < gate; ++i) {
    if (needed[i]) continue;
    keeps[i].set(i);
    for (const int input : network.gates[i].inputs) keeps[i] |= keeps[input];
  }
  return keeps;
}

// Makes one random gate anew, in one of the ways that leave the fewest gates.
void move(Network& network, bool may_grow) {
  const int gate = kInputs + random() % network.size();
  const std::vector<Gates> keeps = keeps_of(network, gate);
  const auto kept = [&](const std::array<int, 3>& in) {
    return keeps[in[0]] | keeps[in[1]] | keeps[in[2]];
  };
  const std::size_t room = kept(network.gates[gate].inputs).count() + may_grow;
  const bool adds_gate = may_grow || (room > 0 && random() % 4);

  std::vector<int> candidates;
  const Truth cared = cared_for(network, gate, candidates), value = network.values[gate];
  const int a = nearby(network, gate, candidates), b = nearby(network, gate, candidates);
  const Gates kept_anyway = adds_gate ? keeps[a] | keeps[b] : Gates{};
  if (kept_anyway.count() + adds_gate > room) return;
  // Beside a and b, the added gate matters only where they do not decide, and may be inverted.
  Truth wanted = value, needed = cared;
  for (int quarter = 0; adds_gate && quarter < 4; ++quarter) {
    const Truth here =
        cared & network.values[a].is(quarter & 1) & network.values[b].is(quarter & 2);
    if (!(here & value).any() || !(here & ~value).any()) needed = needed & ~here;
    if (random() % 2) wanted = wanted ^ here;
  }

  std::vector<std::array<int, 3>> best;
  std::size_t least = room;
  while (candidates.size() > kMostCandidates) {
    candidates.erase(candidates.begin() + random() % candidates.size());
  }
  const Truth ones = needed & wanted, zeros = needed & ~wanted;
  each_likely_support(network, candidates, ones, zeros, random, [&](const auto& support) {
    const std::size_t cost = (kept(support) | kept_anyway).count() + adds_gate;
    if (cost > least || !network.decides(support, ones, zeros)) return;
    if (cost < least) best.clear(), least = cost;
    best.push_back(support);
  });
  if (best.empty()) return;
  Gate made = network.fitted(best[random() % best.size()], wanted, needed);
  if (adds_gate) made = network.fitted({a, b, network.add(made)}, value, cared);
  network.gates[gate] = made;
  network = network.tidied();
}

void print(const Network& network, const std::string& direction, char** words) {
  std::printf("// The %s S-box in %d three-input gates. Bit 0 is the lowest.\n//\n", words[1],
              network.size());
  std::printf("// Printed by search/sbox_search.cpp for: %s %s %s\n", words[1], words[2], words[3]);
  std::printf(
      "// Its basis is from a circuit of NIST's Circuit Complexity team: see search/tower.hpp.\n");
  std::printf(
      "#pragma once\n\n#include \"aes/field.hpp\"\n#include \"device/ptx.cuh\"\n\nnamespace aes "
      "{\n\n");
  std::printf("constexpr int k%sGates = %d;\n\n", direction == "forward" ? "Forward" : "Inverse",
              network.size());
  std::printf("LADDER_INLINE void %s_sbox(Word (&x)[8]) {\n  using ladder::lop3;\n",
              direction.c_str());
  const auto name = [](int i) {
    return i < kInputs ? "x[" + std::to_string(i) + "]" : "g" + std::to_string(i - kInputs);
  };
  for (int i = kInputs; i < kInputs + network.size(); ++i) {
    const auto& [in, table] = network.gates[i];
    std::printf("  const Word %s = lop3<0x%02x>(%s, %s, %s);\n", name(i).c_str(), table,
                name(in[0]).c_str(), name(in[1]).c_str(), name(in[2]).c_str());
  }
  for (int bit = 0; bit < 8; ++bit)
    std::printf("  x[%d] = %s;\n", bit, name(network.outputs[bit]).c_str());
  std::printf("}\n\n}  // namespace aes\n");
}

}  // namespace
}  // namespace search

int main(int argc, char** argv) {
  using namespace search;
  const std::string direction = argc == 4 ? argv[1] : "";
  if (direction != "forward" && direction != "inverse") {
    std::fprintf(stderr, "usage: %s forward|inverse SEED MOVES\n", argv[0]);
    return EXIT_FAILURE;
  }
  search::random.seed(std::atoll(argv[2]));
  const long moves = std::atol(argv[3]);
  Network network = Tower(direction == "inverse", search::random).build(moves / 8), best = network;
  for (long move = 0; move < moves; ++move) {
    const double chance = kHot * std::pow(kCold / kHot, static_cast<double>(move) / moves);
    search::move(network, search::random() % 1'000'000 < chance * 1e6);
    if (network.size() < best.size()) best = network;
  }
  print(best, direction, argv);
}
