#pragma once

#include <vector>

#include "analysis/objects/groups.hpp"

namespace lifelab {

/// Groups the cells that are linked by steps of at most `reach` in x and in y. Cells are often
/// dense, so it joins whole spans of a row instead of single cells.
class Spans {
 public:
  struct Span {
    std::int64_t y;
    std::int64_t left;
    std::int64_t right;
  };

  explicit Spans(std::int64_t reach) : reach_(reach) {}

  /// Adds a run of cells. Runs must come in reading order.
  void add(const Cell& first, std::int64_t length) {
    const bool is_new_row = spans_.empty() || spans_.back().y != first.y;
    if (is_new_row) rows_.push_back(spans_.size());
    if (is_new_row || first.x - spans_.back().right > reach_)
      spans_.push_back({first.y, first.x, 0});
    spans_.back().right = first.x + length - 1;
  }

  const Span& operator[](std::size_t i) const { return spans_[i]; }

  /// The groups of the spans, by their indices.
  [[nodiscard]] Groups joined() const {
    Groups groups{spans_.size()};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::size_t end = row + 1 < rows_.size() ? rows_[row + 1] : spans_.size();
      const std::int64_t top = spans_[rows_[row]].y - reach_;
      for (std::size_t above = row; above > 0 && spans_[rows_[above - 1]].y >= top; --above) {
        poll_control(1 + (end - rows_[row]) / 16);
        for (std::size_t i = rows_[row], j = rows_[above - 1]; i < end && j < rows_[above];) {
          const Span& a = spans_[i];
          const Span& b = spans_[j];
          if (std::max(a.left - b.right, b.left - a.right) <= reach_) groups.join(i, j);
          const std::size_t a_ends_first = a.right < b.right ? 1 : 0;
          i += a_ends_first;
          j += 1 - a_ends_first;
        }
      }
    }
    return groups;
  }

 private:
  std::int64_t reach_;
  std::vector<Span> spans_;
  std::vector<std::size_t> rows_;  // the first span of each row that has any
};

}  // namespace lifelab
