// Independent HC-128 or HC-256 streams, each with its own key and IV, set-up included.
//
// Both studies use it: `hc` has one stream and a choice of memory, `hc_streams` has many.
#pragma once

#include <algorithm>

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

  // All streams load the GPU's pipes together, but each waits only for its own chain.
  std::vector<ladder::Demand> demands() const override {
    return demands_given(streams * (updater_logic() + filtered()), 1);
  }

 protected:
  // For a step that gives each stream one lane, and keeps `share` of its tables in shared memory.
  // Only so many streams fit an SM, so they go in waves, and a wave takes as long as one warp.
  std::vector<ladder::Demand> demands_in_waves(double share = 1) const {
    const std::size_t bytes = share * 2 * table_words * sizeof(Word);
    const unsigned multiprocessors = ladder::multiprocessor_count();
    const std::size_t waves = ladder::divide_up(
        streams, multiprocessors * (ladder::max_shared_bytes_per_block() / bytes));
    // That warp has one of the GPU's ALU pipes, which is as slow as all lanes of all of them.
    const double one_warp = 1.0 * waves * updater_logic() * multiprocessors * 4 * 32;
    return demands_given(std::max(one_warp, streams * (updater_logic() + filtered())), waves);
  }

  Job job() const {
    return {keys.data(), ivs.data(), encrypts ? message.data() : nullptr, result.data(), size,
            streams,     setup_only};
  }

  const bool is_hc256 = parameters.text("cipher") == "hc256";
  const bool shared_tables = parameters.has("tables") && parameters.text("tables") == "shared";
  const std::size_t streams = parameters.has("streams") ? parameters.integer("streams") : 1;

 private:
  // Words of one stream.
  double expanded() const { return 2.5 * table_words; }
  double updates() const { return size / 4.0 + (is_hc256 ? 4 : 2) * table_words; }
  double filtered() const { return is_hc256 ? size / 4.0 : updates(); }

  // Only rotations and logic need the ALU pipe: 8 to expand a word, 4 to update, 1 to filter.
  double updater_logic() const { return 8 * expanded() + 4 * updates(); }

  std::vector<ladder::Demand> demands_given(double logic, std::size_t waves) const {
    // An update reads and writes its word, and HC-256's looks one up; a filter looks up 2 or 4.
    const double accesses =
        2 * table_words + (is_hc256 ? 3 : 2) * updates() + (is_hc256 ? 4 : 2) * filtered();
    // Expansion takes three dependent instructions for two words. HC-128's update takes three for
    // three words, and after set-up can do P and Q at once. HC-256's takes a lookup for three
    // words, which lasts as long as five instructions or more, and three to get from it to the
    // next.
    const double chain =
        1.5 * expanded() + (is_hc256 ? (5 + 3) * updates() / 3 : updates() - size / 8.0);
    return {{encrypts ? "copy" : "store", 1.0 * streams * size},
            {"lookups", streams * accesses},
            {"alu", logic},
            {"alu-chain", waves * chain},
            {"lookup-chain", is_hc256 ? waves * updates() / 3 : 0}};
  }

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
