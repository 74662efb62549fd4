// Builds one line of the harness's output.
#pragma once

#include <string>
#include <vector>

namespace ladder {

class Json {
 public:
  Json& set(const std::string& key, const std::string& text);
  Json& set(const std::string& key, double number);
  Json& set(const std::string& key, const std::vector<double>& numbers);
  Json& set(const std::string& key, const Json& object);
  Json& set(const std::string& key, const std::vector<Json>& objects);

  std::string text() const { return '{' + members_ + '}'; }

 private:
  Json& append(const std::string& key, const std::string& value);

  std::string members_;
};

}  // namespace ladder
