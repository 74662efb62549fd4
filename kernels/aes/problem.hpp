// AES in ECB or CTR mode, from one buffer on the device to another.
#pragma once

#include "aes/lookups.hpp"
#include "aes/openssl.hpp"
#include "harness/variant.hpp"

namespace aes {

class Problem : public ladder::Problem {
 public:
  Problem() {
    if (mode != Mode::Ctr && size % kBlockBytes != 0) {
      throw ladder::InvalidCase("ECB takes whole blocks of 16 bytes, and " + std::to_string(size) +
                                " bytes end in a partial one: pad the input, or use mode=ctr");
    }
  }

  void reference() final { aes::reference(mode, key, iv, message.host(), result.host(), size); }

  ladder::Work work() const final { return {static_cast<double>(size), "B"}; }

  std::vector<ladder::Demand> demands() const override {
    return {{"copy", work().amount},
            {"lookups", work().amount / kBlockBytes * lookups_per_block(mode, keys.rounds)}};
  }

 protected:
  Job job() const { return {message.data(), result.data(), size, counter, keys}; }

  const Mode mode = parameters.text("mode") == "ctr"           ? Mode::Ctr
                    : parameters.text("mode") == "ecb-encrypt" ? Mode::Encrypt
                                                               : Mode::Decrypt;
  const std::size_t size = parameters.integer("size");
  const std::vector<Byte> key = bytes("key", parameters.integer("key_bits") / 8);
  const std::vector<Byte> iv = bytes("iv", mode == Mode::Ctr ? kBlockBytes : 0);
  const ladder::Input<Byte> message = input<Byte>("message", size);
  const ladder::Output<Byte> result = output<Byte>("result", size);

 private:
  const Counter counter = iv.empty() ? Counter{} : Counter::from_bytes(iv.data());
  const RoundKeys expanded = expand_key(key.data(), key.size());
  const RoundKeys keys = mode == Mode::Decrypt ? inverted(expanded) : expanded;
};

}  // namespace aes
