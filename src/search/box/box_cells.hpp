#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/box/box_layout.hpp"

namespace lifelab {

/// What follows from each descriptor: bit 3n if the unknown slot n must be dead, bit 3n + 1 if it
/// must be live, or else `box_conflict`.
using BoxDeductions = std::vector<std::uint32_t>;
inline constexpr std::uint32_t box_conflict = 1U << 3 * BoxLayout::slot_count;

BoxDeductions box_deductions(const Rule& rule);

/// The values of a layout's variables so far, with a trail for undoing them.
class BoxCells {
 public:
  using Value = BoxLayout::Value;

  BoxCells(const BoxLayout& layout, const BoxDeductions& deductions);

  [[nodiscard]] Value operator[](int variable) const { return values_[variable]; }
  /// Includes the outside, and then 7 spare bytes.
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  /// The assigned variables, in the order of their assignment.
  [[nodiscard]] std::span<const int> trail() const { return {trail_.data(), assigned_}; }

  /// Clears all values, and then draws the consequences of the box's edges.
  [[nodiscard]] bool restart();
  /// Assigns an unknown variable and all that follows. After a conflict it returns false, and the
  /// caller must undo.
  [[nodiscard]] bool assume(int variable, Value value);
  void undo_to(std::size_t trail_size);

 private:
  std::uint32_t* assign(int variable, Value value, std::uint32_t* queue_end);
  bool propagate(std::uint32_t* queue_end);

  const BoxLayout& layout_;
  const BoxDeductions& deductions_;
  std::vector<Value> values_;
  std::vector<std::uint32_t> descriptors_;
  std::vector<int> trail_;
  std::size_t assigned_ = 0;
  std::vector<std::uint32_t> queue_;  // of constraints that may have consequences
};

}  // namespace lifelab
