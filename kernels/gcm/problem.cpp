#include "gcm/problem.hpp"

#include <filesystem>

namespace gcm {

Problem::Problem() {
  if (const auto reason = refusal(messages, size, key_bytes, iv_bytes); !reason.empty()) {
    throw ladder::InvalidCase(reason);
  }
  const bool is_file = parameters.has("file.source");
  if (is_file && (messages != 1 || ragged)) {
    throw ladder::InvalidCase("a file is one whole message. Leave out messages= and ragged=");
  }
  if (parameters.has("flip") && (seals || is_file || flipped_bit() / 8 >= source.size())) {
    throw ladder::InvalidCase(
        "flip= forges a seeded box: it needs direction=open, no file, and a bit within the boxes");
  }
}

// A file to open is a box, so its length is not the message's.
std::size_t Problem::message_bytes() const {
  if (direction == Direction::Seal || !parameters.has("file.source")) {
    return parameters.integer("size");
  }
  const std::size_t box = std::filesystem::file_size(parameters.text("file.source"));
  if (box < kTagBytes) {
    throw ladder::InvalidCase("a box ends with a tag of 16 bytes, but this has only " +
                              std::to_string(box) + ". Give the whole box");
  }
  return box - kTagBytes;
}

// An input that is given in hex brings its own length.
std::size_t Problem::field_bytes(const char* input, const char* parameter) const {
  return parameters.has(input) ? parameters.hex(input).size() / messages
                               : parameters.integer(parameter);
}

std::size_t Problem::length_of(std::size_t message) const {
  return ragged ? ladder::random_word(parameters.seed("lengths"), message) % (size + 1) : size;
}

std::uint64_t Problem::flipped_bit() const {
  std::uint64_t bit = 0;
  for (const Byte each : bytes("flip", 5)) bit = bit << 8 | each;
  return bit;
}

std::size_t Problem::stride(bool of_boxes) const {
  constexpr std::size_t kSectorBytes = 32;
  return kSectorBytes * ladder::divide_up(size + (of_boxes ? kTagBytes : 0), kSectorBytes);
}

// A product that wrapped round could pass for one that fits in memory.
std::size_t Problem::extent(bool of_boxes) const {
  const double rough = static_cast<double>(messages) * stride(of_boxes);
  if (rough > 0x1p56) return std::size_t{1} << 56;
  return (messages - 1) * stride(of_boxes) + size + (of_boxes ? kTagBytes : 0);
}

template <class Locate>
Batch Problem::batch_at(Locate locate) const {
  return {direction,
          messages,
          size,
          ragged ? locate(lengths) : nullptr,
          {locate(keys), key_bytes},
          {locate(ivs), iv_bytes},
          {locate(aads), aad_bytes},
          locate(source),
          locate(result),
          stride(!seals),
          stride(seals),
          locate(accepted)};
}

Batch Problem::batch() const {
  return batch_at([](const auto& buffer) { return buffer.data(); });
}

void Problem::generate(std::uint64_t) {
  std::uint64_t* drawn = ragged ? lengths.writable() : nullptr;
  for (std::size_t i = 0; ragged && i < messages; ++i) drawn[i] = length_of(i);
  if (seals || parameters.has("file.source")) return;
  Byte* boxes = source.writable();
  std::vector<Word> flags(messages);
  by_openssl_on_all_cores({Direction::Seal,
                           messages,
                           size,
                           drawn,
                           {keys.host(), key_bytes},
                           {ivs.host(), iv_bytes},
                           {aads.host(), aad_bytes},
                           boxes,
                           boxes,
                           stride(true),
                           stride(true),
                           flags.data()});
  if (parameters.has("flip")) boxes[flipped_bit() / 8] ^= 1 << flipped_bit() % 8;
}

void Problem::reference() {
  by_openssl_on_all_cores(batch_at([](const auto& buffer) { return buffer.host(); }));
  std::size_t forged = 0;
  for (std::size_t i = 0; i < messages; ++i) forged += !accepted.host()[i];
  if (forged == 0 || (forged == 1 && parameters.has("flip"))) return;
  if (!parameters.has("file.source")) throw std::logic_error("OpenSSL refuses a seeded box");
  throw ladder::InvalidCase(
      "the tag does not match, so nothing is written. The box is forged or damaged, or key=, iv= "
      "or aad= is not the one that sealed it");
}

ladder::Work Problem::work() const {
  double total = 0;
  for (std::size_t i = 0; ragged && i < messages; ++i) total += length_of(i);
  return {ragged ? total : static_cast<double>(messages) * size, "B"};
}

}  // namespace gcm
