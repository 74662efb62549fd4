#include "harness/error_pattern.hpp"

#include <numeric>

namespace ladder {
namespace {

// Some elements of a wrong area are right by chance, so half of it is enough.
bool fills(std::size_t count, std::size_t area) { return 2 * count > area; }

// "" for the whole axis.
std::string range_text(std::size_t first, std::size_t last, std::size_t extent,
                       const std::string& noun) {
  const std::size_t count = last - first + 1;
  const std::string counted = count == 1 ? noun : std::to_string(count) + ' ' + noun + 's';
  if (count == extent) return "";
  if (last == extent - 1) return "the last " + counted;
  if (first == 0) return "the first " + counted;
  if (count == 1) return noun + ' ' + std::to_string(first);
  return noun + "s " + std::to_string(first) + " to " + std::to_string(last);
}

}  // namespace

ErrorPattern::ErrorPattern(const std::vector<std::size_t>& shape) : is_matrix_(shape.size() > 1) {
  for (const std::size_t extent : shape) {
    rows_ *= columns_;
    columns_ = extent;
  }
}

void ErrorPattern::add(std::size_t index) {
  if (count_++ == 0) first_ = last_ = index;
  if (stride_ != 1) stride_ = std::gcd(stride_, index - last_);
  last_ = index;
  const std::size_t row = is_matrix_ ? index / columns_ : 0, column = index - row * columns_;
  if (column < first_column_) first_column_ = column;
  if (column > last_column_) last_column_ = column;
  if (row < row_starts_.size()) return;
  row_starts_.resize(row, columns_);
  row_starts_.push_back(column);
}

std::string ErrorPattern::rectangle() const {
  const std::size_t first_row = first_ / columns_, last_row = last_ / columns_;
  if (!fills(count_, (last_row - first_row + 1) * (last_column_ - first_column_ + 1))) return "";
  const std::string rows = range_text(first_row, last_row, rows_, "row");
  const std::string columns =
      range_text(first_column_, last_column_, columns_, is_matrix_ ? "column" : "element");
  return columns + (columns.empty() || rows.empty() ? "" : " of ") + rows;
}

// What whole tiles leave of a matrix: some last rows and some last columns.
std::string ErrorPattern::ragged_edges() const {
  if (row_starts_.size() < rows_) return "";
  std::size_t edge_row = rows_, edge_column = columns_;
  while (edge_row > 0 && row_starts_[edge_row - 1] < columns_ / 4 + 1) --edge_row;
  for (std::size_t row = 0; row < edge_row; ++row) {
    if (row_starts_[row] < edge_column) edge_column = row_starts_[row];
  }
  const bool has_both =
      edge_row > 0 && edge_row < rows_ && edge_column < columns_ && edge_column > columns_ / 4;
  if (!has_both || !fills(count_, rows_ * columns_ - edge_row * edge_column)) return "";
  return range_text(edge_row, rows_ - 1, rows_, "row") + " and " +
         range_text(edge_column, columns_ - 1, columns_, "column");
}

std::string ErrorPattern::text() const {
  if (count_ == 0) return "";
  std::string pattern = rectangle();
  const bool is_strided =
      stride_ > 1 && count_ > 2 && fills(count_, (last_ - first_) / stride_ + 1);
  if (is_strided && (pattern.empty() || stride_ != columns_)) {
    pattern = "one element in every " + std::to_string(stride_);
  }
  if (pattern.empty()) pattern = ragged_edges();
  if (pattern.empty() && is_matrix_ && fills(count_, last_ - first_ + 1)) {
    pattern = range_text(first_, last_, rows_ * columns_, "element");
  }
  return pattern.empty() ? "" : "only " + pattern;
}

}  // namespace ladder
