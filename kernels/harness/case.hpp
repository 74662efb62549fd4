// One setting of a study's parameters.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace ladder {

// The values make no sense together, or ask more than the GPU has. A sweep skips such a case.
struct InvalidCase : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The variant is wrong, which fails all of its cases.
struct WrongResult : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The case cannot be checked here, through no fault of the variant's.
struct Unverifiable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Case {
 public:
  // Reads `name=value name=value`, with percent-encoded values.
  explicit Case(const std::string& line);

  const std::string& line() const { return line_; }
  std::vector<std::string> names() const;
  bool has(const std::string& name) const;
  const std::string& text(const std::string& name) const;
  std::uint64_t integer(const std::string& name) const;
  double real(const std::string& name) const;
  std::vector<std::uint8_t> hex(const std::string& name) const;

  // With these, a literal name does not compile into a string and its clean-up in every variant.
  bool has(const char* name) const;
  const std::string& text(const char* name) const;
  std::uint64_t integer(const char* name) const;
  double real(const char* name) const;

  // The same for every variant and process, and different for every case and input.
  std::uint64_t seed(const std::string& input) const;

 private:
  struct Setting {
    std::string name, value;
  };
  std::string line_;
  std::vector<Setting> settings_;
};

}  // namespace ladder
