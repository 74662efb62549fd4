// Independent HC-128 or HC-256 streams, each with its own key and IV, set-up included.
//
// Both studies use it: `hc` has one stream and a choice of memory, `hc_streams` has many.
#pragma once

#include "harness/threads.hpp"
#include "harness/variant.hpp"
#include "hc/cryptopp.hpp"

namespace hc {

class Problem : public ladder::Problem {
 public:
  void reference() final {
    const Job on_host{keys.host(),   ivs.host(), encrypts ? message.host() : nullptr,
                      result.host(), size,       streams,
                      setup_only};
    ladder::in_parallel(streams, 1, [&](std::size_t begin, std::size_t end) {
      run_cryptopp(is_hc256, on_host, begin, end);
    });
  }

  // For set-up alone, the paper counts the bytes of the two tables.
  ladder::Work work() const final {
    return {1.0 * streams * (setup_only ? 8 * table_words : size), "B"};
  }

  // All streams load the card's pipes together, but each waits only for its own chain.
  std::vector<ladder::Demand> demands() const override {
    const double words = size / 4.0, expanded = 2.5 * table_words;
    const double updates = words + (is_hc256 ? 4 : 2) * table_words;
    const double filtered = is_hc256 ? words : updates;
    // An update reads and writes its word, and HC-256's looks one up; a filter looks up 2 or 4.
    const double accesses =
        2 * table_words + (is_hc256 ? 3 : 2) * updates + (is_hc256 ? 4 : 2) * filtered;
    // Only rotations and logic need the ALU pipe: 8 to expand a word, 4 to update, 1 to filter.
    const double logic = 8 * expanded + 4 * updates + filtered;
    // Expansion takes three dependent instructions for two words. HC-128's update takes three for
    // three words, and after set-up does P and Q at once. HC-256's takes a lookup for three.
    const double chain = 1.5 * expanded + (is_hc256 ? 0 : updates - words / 2);
    return {{encrypts ? "copy" : "store", 1.0 * streams * size},
            {"lookups", streams * accesses},
            {"alu", streams * logic},
            {"alu-chain", chain},
            {"lookup-chain", is_hc256 ? updates / 3 : 0}};
  }

 protected:
  Job job() const {
    return {keys.data(), ivs.data(), encrypts ? message.data() : nullptr, result.data(), size,
            streams,     setup_only};
  }

  const bool is_hc256 = parameters.text("cipher") == "hc256";
  const bool shared_tables = parameters.has("tables") && parameters.text("tables") == "shared";
  const std::size_t streams = parameters.has("streams") ? parameters.integer("streams") : 1;

 private:
  const bool setup_only = parameters.text("work") == "setup";
  const bool encrypts = parameters.text("work") == "encrypt";
  const std::size_t size = setup_only ? kProofBytes : parameters.integer("size");
  const std::size_t table_words = is_hc256 ? 1024 : 512;
  const ladder::Input<Word> keys = input<Word>("key", streams*(is_hc256 ? 8 : 4));
  const ladder::Input<Word> ivs = input<Word>("iv", keys.size());
  // Without encryption, a message gives only the length.
  const ladder::Input<Byte> message = input<Byte>("message", encrypts ? streams* size : 0);
  const ladder::Output<Byte> result = output<Byte>("result", streams* size);
};

}  // namespace hc
