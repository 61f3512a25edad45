#pragma once

#include "kernel/range_layout.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {

/// Decides how the kernel counts under a rule, by choosing the running sums that need the fewest
/// taps.
class RangePlan {
 public:
  RangePlan(const RangeRule& rule, const Grid& grid);

  [[nodiscard]] const RangeProgram& program() const { return program_; }
  /// The side of the largest patch. A patch also reads the cells around it, so it should be much
  /// larger than the range. But a smaller patch includes less empty space.
  [[nodiscard]] int block_side() const { return block_side_; }
  /// A rough estimate of the time for a patch.
  [[nodiscard]] double nanoseconds(double width, double height) const;
  [[nodiscard]] double bytes() const;

  /// Converts the kernel's sum to the count of a cell in `state`.
  [[nodiscard]] int count_of(std::uint32_t sum, int state) const;

 private:
  void choose_block_side();

  const RangeRule& rule_;
  CountInterval possible_;  // with the hole in the middle filled
  RangeProgram program_;
  std::size_t taps_ = 0;
  int block_side_;
};

}  // namespace lifelab
