// A circuit of three-input gates on eight input bits, with each signal's value for all 256 inputs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace search {

constexpr int kInputs = 8;

struct Truth {
  std::array<std::uint64_t, 4> words{};

  bool at(int i) const { return words[i / 64] >> i % 64 & 1; }
  void set(int i, bool value) { words[i / 64] |= std::uint64_t{value} << i % 64; }
  bool any() const { return words[0] | words[1] | words[2] | words[3]; }

  template <class Operation>
  Truth with(const Truth& other, Operation operation) const {
    Truth result;
    for (int i = 0; i < 4; ++i) result.words[i] = operation(words[i], other.words[i]);
    return result;
  }
  Truth operator&(const Truth& o) const {
    return with(o, [](auto a, auto b) { return a & b; });
  }
  Truth operator|(const Truth& o) const {
    return with(o, [](auto a, auto b) { return a | b; });
  }
  Truth operator^(const Truth& o) const {
    return with(o, [](auto a, auto b) { return a ^ b; });
  }
  Truth operator~() const {
    return with(*this, [](auto a, auto) { return ~a; });
  }
  Truth is(bool value) const {
    return with(*this, [=](auto a, auto) { return a ^ (std::uint64_t{value} - 1); });
  }

  // Calls `visit` with each set position.
  template <class Visit>
  void each(Visit visit) const {
    for (int i = 0; i < 4; ++i) {
      for (std::uint64_t rest = words[i]; rest; rest &= rest - 1) {
        visit(64 * i + __builtin_ctzll(rest));
      }
    }
  }
};

// As in LOP3: bit 4a + 2b + c of `table` is the result for the inputs a, b and c.
struct Gate {
  std::array<int, 3> inputs;
  unsigned table;
};

struct Network {
  std::vector<Gate> gates = std::vector<Gate>(kInputs);  // each after its inputs
  std::vector<Truth> values;
  std::array<int, 8> outputs{};

  int size() const { return gates.size() - kInputs; }

  // The inputs for which the gate sees this row of its table.
  Truth row(const std::array<int, 3>& in, int index) const {
    return values[in[0]].is(index & 4) & values[in[1]].is(index & 2) & values[in[2]].is(index & 1);
  }

  Truth evaluate(const Gate& gate) const {
    Truth result;
    for (int index = 0; index < 8; ++index) {
      result = result | (row(gate.inputs, index) & Truth{}.is(~gate.table >> index & 1));
    }
    return result;
  }

  // Whether some gate on these inputs is 1 on all the ones, and 0 on all the zeros.
  bool decides(const std::array<int, 3>& in, const Truth& ones, const Truth& zeros) const {
    for (int index = 0; index < 8; ++index) {
      const Truth here = row(in, index);
      if ((here & ones).any() && (here & zeros).any()) return false;
    }
    return true;
  }

  int add(const Gate& gate) {
    gates.push_back(gate);
    values.push_back(evaluate(gate));
    return gates.size() - 1;
  }

  // The gate on these inputs that equals `wanted` wherever `cared` is set, given that one does.
  // An input that it can do without is replaced by one of the others.
  Gate fitted(std::array<int, 3> inputs, const Truth& wanted, const Truth& cared) const {
    const auto table_of = [&](const std::array<int, 3>& in, const Truth& ones) {
      unsigned table = 0;
      for (int index = 0; index < 8; ++index) table |= (row(in, index) & ones).any() << index;
      return table;
    };
    for (int spare = 0; spare < 3; ++spare) {
      std::array<int, 3> fewer = inputs;
      fewer[spare] = inputs[(spare + 1) % 3];
      if (!(table_of(fewer, wanted & cared) & table_of(fewer, ~wanted & cared))) inputs = fewer;
    }
    return {inputs, table_of(inputs, wanted & cared)};
  }

  // In order again, and without the gates that no output needs.
  Network tidied() const {
    Network tidy;
    tidy.gates.reserve(gates.size() + 1), tidy.values.reserve(gates.size() + 1);
    tidy.values.assign(values.begin(), values.begin() + kInputs);
    std::vector<int> placed(gates.size(), -1);
    const auto place = [&](int signal, const auto& self) -> int {
      if (signal < kInputs) return signal;
      if (placed[signal] < 0) {
        Gate gate = gates[signal];
        for (int& input : gate.inputs) input = self(input, self);
        placed[signal] = tidy.add(gate);
      }
      return placed[signal];
    };
    for (int i = 0; i < 8; ++i) tidy.outputs[i] = place(outputs[i], place);
    return tidy;
  }
};

}  // namespace search
