// A first circuit for the S-box: inversion in GF(256) through GF(16).
//
// 1/x is x^16 / x^17, and x^17 lies in GF(16). That takes three products there, of nine ANDs each
// by Karatsuba's rule. The structure is that of Canright's "A Very Compact S-Box for AES".
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <stdexcept>

#include "aes/field.hpp"
#include "aes/search/network.hpp"
#include "aes/search/output_layer.hpp"

namespace search {

using aes::Byte;

inline Byte times(Byte a, Byte b) {
  Byte product = 0;
  for (; b; b >>= 1, a = aes::times_two(a)) product ^= b & 1 ? a : 0;
  return product;
}

inline Byte power(Byte x, int exponent) { return exponent ? times(x, power(x, exponent - 1)) : 1; }

// From GF(16) to GF(2).
inline bool trace(Byte v) { return v ^ power(v, 2) ^ power(v, 4) ^ power(v, 8); }

// As powers of 3, which generates GF(256). 3^17 generates GF(16), and 3^85 generates GF(4).
struct Basis {
  std::array<int, 2> halves;  // x times each of these has a trace in GF(16)
  std::array<int, 3> cosets;  // of GF(4) in GF(16): three of the five give Karatsuba's nine forms
  std::array<unsigned, 2> summed;  // for each half, the forms that take the sum of both instead
};

// The basis decides how many XORs there are. These two are those of the 103-gate S-box and the
// 105-gate inverse in the list of NIST's Circuit Complexity team, github.com/usnistgov/Circuits.
constexpr Basis kForwardBasis{{7, 117}, {0, 1, 3}, {1 << 6, 1 << 8}};
constexpr Basis kInverseBasis{{15, 189}, {0, 1, 4}, {1 << 2, 1 << 1 | 1 << 7}};

class Tower {
 public:
  Tower(bool inverse, std::mt19937_64& random)
      : inverse_(inverse), basis_(inverse ? kInverseBasis : kForwardBasis), random_(random) {
    // In a shuffled order, a few inputs are enough to rule a candidate gate out.
    std::iota(order_.begin(), order_.end(), 0);
    for (int i = 255; i > 0; --i) std::swap(order_[i], order_[random() % (i + 1)]);
    for (int bit = 0; bit < kInputs; ++bit) {
      network_.values.push_back(truth([=](Byte input) { return input >> bit & 1; }));
    }
    halves_ = {power(3, basis_.halves[0]), power(3, basis_.halves[1])};
    for (int i = 0; i < 15; ++i) {
      if (std::count(basis_.cosets.begin(), basis_.cosets.end(), i % 5)) {
        forms_.push_back(power(3, 17 * i));
      }
    }
  }

  // `moves` are for the search of the last layer.
  Network build(long moves) {
    std::vector<int> inputs(kInputs), of_half[2], products;
    std::iota(inputs.begin(), inputs.end(), 0);
    std::vector<int> terms = inputs;
    for (std::size_t i = 0; i < forms_.size(); ++i) {
      for (const int h : {0, 1}) {
        const auto operand = [&](Byte x) -> Byte {
          return half(h, x) ^ (basis_.summed[h] >> i & 1 ? half(1 - h, x) : 0);
        };
        of_half[h].push_back(
            sum(truth([&](Byte x) { return trace(times(forms_[i], operand(x))); }), inputs));
      }
      terms.push_back(both(of_half[0].back(), of_half[1].back()));
    }
    std::vector<int> norm_bits, reciprocal_bits;
    for (int bit = 0; bit < 4; ++bit) {
      const Byte form = power(3, 17 * bit);
      norm_bits.push_back(sum(truth([&](Byte x) { return trace(times(form, norm(x))); }), terms));
    }
    const auto reciprocal = [&](Byte form) {
      return truth([&](Byte x) { return trace(times(form, power(norm(x), 14))); });
    };
    for (int bit = 0; bit < 4; ++bit) {
      reciprocal_bits.push_back(of_four(reciprocal(power(3, 17 * bit)), norm_bits));
    }
    for (std::size_t i = 0; i < forms_.size(); ++i) {
      const int factor = sum(reciprocal(forms_[i]), reciprocal_bits);
      for (const int h : {0, 1}) products.push_back(both(factor, of_half[h][i]));
    }
    add_outputs(products, moves);
    return network_.tidied();
  }

 private:
  Truth truth(const std::function<bool(Byte)>& function) const {
    Truth result;
    for (int i = 0; i < 256; ++i) result.set(i, function(order_[i]));
    return result;
  }

  // The element that is inverted for this input.
  Byte element(Byte x) const { return inverse_ ? power(aes::kByteTables.inverse_sbox[x], 254) : x; }
  Byte norm(Byte x) const { return power(element(x), 17); }
  Byte half(int h, Byte x) const {
    const Byte scaled = times(halves_[h], element(x));
    return scaled ^ power(scaled, 16);
  }

  int both(int a, int b) { return network_.add({{a, b, b}, 0xf0 & 0xcc}); }

  // Any function of four signals, as a choice between two functions of three.
  int of_four(const Truth& wanted, const std::vector<int>& bits) {
    const auto side = [&](bool value) {
      const Truth cared = network_.values[bits[3]].is(value);
      return network_.add(network_.fitted({bits[0], bits[1], bits[2]}, wanted, cared));
    };
    return network_.add(network_.fitted({bits[3], side(false), side(true)}, wanted, ~Truth{}));
  }

  // The terms whose XOR is `wanted` or its complement, by trying them in Gray's order.
  Sum terms_of(const Truth& wanted, const std::vector<int>& terms) const {
    Truth rest = wanted;
    unsigned step = 0;
    while (rest.any() && (~rest).any()) {
      if (++step >> terms.size()) throw std::logic_error("no sum of these terms");
      rest = rest ^ network_.values[terms[__builtin_ctz(step)]];
    }
    return step ^ step >> 1;
  }

  void add_outputs(const std::vector<int>& products, long moves) {
    const Byte* box = inverse_ ? aes::kByteTables.inverse_sbox : aes::kByteTables.sbox;
    std::vector<Truth> bits;
    std::vector<Sum> outputs;
    for (int bit = 0; bit < 8; ++bit) {
      bits.push_back(truth([&](Byte x) { return box[x] >> bit & 1; }));
      outputs.push_back(terms_of(bits[bit], products));
    }
    std::vector<int> made;
    for (const Sum sum : output_layer(outputs, moves, random_)) {
      const int bit = std::find(outputs.begin(), outputs.end(), sum) - outputs.begin();
      Truth wanted;
      for (int i = 0; i < kProducts; ++i) {
        if (sum >> i & 1) wanted = wanted ^ network_.values[products[i]];
      }
      made.push_back(one_gate(bit < 8 ? bits[bit] : wanted, made, products));
      if (bit < 8) network_.outputs[bit] = made.back();
    }
  }

  // On up to three of the sums, or on the factors of a product and at most one sum.
  int one_gate(const Truth& wanted, const std::vector<int>& sums,
               const std::vector<int>& products) {
    std::vector<std::array<int, 3>> choices;
    for (const int product : products) {
      const std::array<int, 3> factors = network_.gates[product].inputs;
      choices.push_back(factors);
      for (const int sum : sums) choices.push_back({factors[0], factors[1], sum});
    }
    for (const int a : sums) {
      for (const int b : sums) {
        for (const int c : sums) choices.push_back({a, b, c});
      }
    }
    for (const auto& inputs : choices) {
      if (network_.decides(inputs, wanted, ~wanted)) {
        return network_.add(network_.fitted(inputs, wanted, ~Truth{}));
      }
    }
    throw std::logic_error("no gate makes this sum");
  }

  int sum(const Truth& wanted, const std::vector<int>& terms) {
    const Sum set = terms_of(wanted, terms);
    std::vector<int> chosen;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (set >> i & 1) chosen.push_back(terms[i]);
    }
    while (chosen.size() > 3) {
      chosen.push_back(network_.add({{chosen[0], chosen[1], chosen[2]}, 0xf0 ^ 0xcc ^ 0xaa}));
      chosen.erase(chosen.begin(), chosen.begin() + 3);
    }
    chosen.resize(3, chosen[0]);
    return network_.add(network_.fitted({chosen[0], chosen[1], chosen[2]}, wanted, ~Truth{}));
  }

  bool inverse_;
  Basis basis_;
  std::mt19937_64& random_;
  std::array<Byte, 256> order_;
  std::array<Byte, 2> halves_;
  std::vector<Byte> forms_;
  Network network_;
};

}  // namespace search
