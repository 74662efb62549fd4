// Sealing or opening a batch of AES-GCM messages. Keys, IVs and AAD are inputs on the GPU like the
// messages, so they change between calls, and all that follows from them is timed.
#pragma once

#include "gcm/openssl.hpp"
#include "harness/variant.hpp"

namespace gcm {

class Problem : public ladder::Problem {
 public:
  Problem();

  // Draws the ragged lengths, and seals the boxes to open. `flip` then inverts a bit of them.
  void generate(std::uint64_t seed) final;
  void reference() final;
  ladder::Work work() const final;
  std::vector<ladder::Demand> demands() const override { return {{"copy", work().amount}}; }

 protected:
  Batch batch() const;

  const Direction direction =
      parameters.text("direction") == "seal" ? Direction::Seal : Direction::Open;
  const std::size_t messages = parameters.integer("messages");
  const std::size_t size = message_bytes();

 private:
  std::size_t message_bytes() const;
  std::size_t field_bytes(const char* input, const char* parameter) const;
  std::size_t length_of(std::size_t message) const;
  std::uint64_t flipped_bit() const;
  // From one message, or box, to the next; and of them all.
  std::size_t stride(bool of_boxes) const;
  std::size_t extent(bool of_boxes) const;
  template <class Locate>
  Batch batch_at(Locate locate) const;

  const bool seals = direction == Direction::Seal, ragged = parameters.text("ragged") == "yes";
  const std::size_t key_bytes = parameters.integer("key_bits") / 8;
  const std::size_t iv_bytes = field_bytes("iv", "iv_size");
  const std::size_t aad_bytes = field_bytes("aad", "aad_size");
  const bool has_gaps = ragged || extent(seals) != messages * (size + (seals ? kTagBytes : 0));

  const ladder::Input<Byte> keys = input<Byte>("key", {messages, key_bytes});
  const ladder::Input<Byte> ivs = input<Byte>("iv", {messages, iv_bytes});
  const ladder::Input<Byte> aads = input<Byte>("aad", {messages, aad_bytes});
  const ladder::Input<std::uint64_t> lengths =
      constant<std::uint64_t>("lengths", ragged ? messages : 0);
  const ladder::Input<Byte> source = input<Byte>("source", extent(!seals));
  // What lies in the gaps must stay as it is.
  const ladder::Output<Byte> result =
      has_gaps ? inout<Byte>("result", extent(seals)) : output<Byte>("result", extent(seals));
  const ladder::Output<Word> accepted = output<Word>("accepted", messages);
};

}  // namespace gcm
