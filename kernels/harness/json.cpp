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

Json& Json::set(const std::string& key, const std::vector<std::string>& texts) {
  std::string list;
  for (const std::string& text : texts) list += (list.empty() ? "" : ",") + quoted(text);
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

bool read_line(std::FILE* file, std::string& line) {
  line.clear();
  int c;
  while ((c = std::fgetc(file)) != EOF && c != '\n') line += static_cast<char>(c);
  return c != EOF || !line.empty();
}

std::string text_member(const std::string& object, const std::string& key) {
  const std::string opening = quoted(key) + ":\"";
  const std::size_t found = object.find(opening);
  if (found == std::string::npos) return "";
  std::string text;
  for (std::size_t i = found + opening.size(); i < object.size() && object[i] != '"'; ++i) {
    const bool is_escaped = object[i] == '\\';
    text += is_escaped ? std::stoi(object.substr(i + 2, 4), nullptr, 16) : object[i];
    if (is_escaped) i += 5;
  }
  return text;
}

}  // namespace ladder
