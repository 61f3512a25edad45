#pragma once

#include <map>
#include <string_view>

#include "format/reading.hpp"

namespace lifelab {

/// Collects cells that a file lists by their coordinates, each optionally with a state.
class ListedCells {
 public:
  explicit ListedCells(Reading& reading) : reading_(reading) {}

  /// `state` is a number, or a mark such as `True`. Fails if it is neither.
  void add(const Cell& cell, std::string_view state = "1");
  Pattern finish();

 private:
  Reading& reading_;
  std::map<int, QuadtreeBuilder> by_state_;
};

}  // namespace lifelab
