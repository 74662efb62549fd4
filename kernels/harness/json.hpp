// The lines of JSON in which the harness answers.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace ladder {

class Json {
 public:
  Json& set(const std::string& key, const std::string& text);
  Json& set(const std::string& key, double number);
  Json& set(const std::string& key, const std::vector<double>& numbers);
  Json& set(const std::string& key, const std::vector<std::string>& texts);
  Json& set(const std::string& key, const Json& object);
  Json& set(const std::string& key, const std::vector<Json>& objects);

  std::string text() const { return '{' + members_ + '}'; }

 private:
  Json& append(const std::string& key, const std::string& value);

  std::string members_;
};

// False at the end of the file.
bool read_line(std::FILE* file, std::string& line);
// A member that Json wrote as text, or "".
std::string text_member(const std::string& object, const std::string& key);

}  // namespace ladder
