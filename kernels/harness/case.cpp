#include "harness/case.hpp"

#include "harness/random.hpp"

namespace ladder {
namespace {

std::uint8_t hex_byte(const std::string& text, std::size_t at) {
  return std::stoi(text.substr(at, 2), nullptr, 16);
}

std::string percent_decoded(const std::string& text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '%' ? 3 : 1) {
    decoded += text[i] == '%' ? hex_byte(text, i + 1) : text[i];
  }
  return decoded;
}

}  // namespace

Case::Case(const std::string& line) : line_(line) {
  for (std::size_t start = 0, end; start < line.size(); start = end + 1) {
    end = std::min(line.find(' ', start), line.size());
    const std::size_t equals = line.find('=', start);
    if (equals >= end) throw std::runtime_error("a case is name=value pairs, not: " + line);
    settings_.push_back({line.substr(start, equals - start),
                         percent_decoded(line.substr(equals + 1, end - equals - 1))});
  }
}

std::vector<std::string> Case::names() const {
  std::vector<std::string> names;
  for (const Setting& setting : settings_) names.push_back(setting.name);
  return names;
}

bool Case::has(const std::string& name) const {
  for (const Setting& setting : settings_) {
    if (setting.name == name) return true;
  }
  return false;
}

const std::string& Case::text(const std::string& name) const {
  for (const Setting& setting : settings_) {
    if (setting.name == name) return setting.value;
  }
  throw std::runtime_error("no parameter \"" + name + "\": declare it in the study's YAML file");
}

std::uint64_t Case::integer(const std::string& name) const { return std::stoull(text(name)); }

double Case::real(const std::string& name) const { return std::stod(text(name)); }

std::vector<std::uint8_t> Case::hex(const std::string& name) const {
  const std::string& digits = text(name);
  std::vector<std::uint8_t> bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) bytes.push_back(hex_byte(digits, i));
  return bytes;
}

bool Case::has(const char* name) const { return has(std::string(name)); }
const std::string& Case::text(const char* name) const { return text(std::string(name)); }
std::uint64_t Case::integer(const char* name) const { return integer(std::string(name)); }
double Case::real(const char* name) const { return real(std::string(name)); }

std::uint64_t Case::seed(const std::string& input) const {
  std::uint64_t hash = 0;
  for (const unsigned char c : line_ + ' ' + input) hash = random_word(hash, c);
  return hash;
}

}  // namespace ladder
