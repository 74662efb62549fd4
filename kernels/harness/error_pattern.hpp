// Finds the pattern in the places of an output's wrong elements.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ladder {

class ErrorPattern {
 public:
  explicit ErrorPattern(const std::vector<std::size_t>& shape);

  // In rising order.
  void add(std::size_t index);

  std::size_t count() const { return count_; }
  // Such as "only the last 3 columns", or "" if there is none.
  std::string text() const;

 private:
  std::string rectangle() const;
  std::string ragged_edges() const;

  // All axes but the last count as rows.
  std::size_t rows_ = 1, columns_ = 1;
  bool is_matrix_;
  std::size_t count_ = 0, first_ = 0, last_ = 0, stride_ = 0;
  std::size_t first_column_ = SIZE_MAX, last_column_ = 0;
  // The first wrong column of each row, as far as there are wrong ones.
  std::vector<std::size_t> row_starts_;
};

}  // namespace ladder
