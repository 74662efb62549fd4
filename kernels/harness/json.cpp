#include "harness/json.hpp"

#include <cmath>
#include <cstdio>

namespace ladder {
namespace {

std::string quoted(const std::string& text) {
  std::string result = "\"";
  for (const unsigned char c : text) {
    char escaped[8];
    std::snprintf(escaped, sizeof escaped, c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    result += escaped;
  }
  return result + '"';
}

std::string formatted(double number, int digits) {
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", digits, number);
  return std::isfinite(number) ? text : "null";
}

}  // namespace

Json& Json::set(const std::string& key, const std::string& text) {
  return append(key, quoted(text));
}

Json& Json::set(const std::string& key, double number) {
  return append(key, formatted(number, 17));
}

// Lists hold times, which CUDA's events give as floats. With fewer digits, long ones would tie.
Json& Json::set(const std::string& key, const std::vector<double>& numbers) {
  std::string list;
  for (const double number : numbers) list += (list.empty() ? "" : ",") + formatted(number, 7);
  return append(key, '[' + list + ']');
}

Json& Json::set(const std::string& key, const Json& object) { return append(key, object.text()); }

Json& Json::set(const std::string& key, const std::vector<Json>& objects) {
  std::string list;
  for (const Json& object : objects) list += (list.empty() ? "" : ",") + object.text();
  return append(key, '[' + list + ']');
}

Json& Json::append(const std::string& key, const std::string& value) {
  members_ += (members_.empty() ? "" : ",") + quoted(key) + ':' + value;
  return *this;
}

}  // namespace ladder
