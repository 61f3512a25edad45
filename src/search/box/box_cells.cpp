#include "search/box/box_cells.hpp"

#include <array>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

#include "analysis/objects/cells.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab {

BoxDeductions box_deductions(const Rule& rule) {
  constexpr std::uint32_t count = BoxLayout::descriptor_count;
  const std::array transitions{Transition{rule, false}, Transition{rule, true}};
  // At first an entry has three bits for each slot: it can be dead, it can be live, it is unknown.
  BoxDeductions table(Stepper{rule}.blinks() ? 2 * count : count);
  for (unsigned block = 0; block < 512 * table.size() / count; ++block) {
    const unsigned bits =
        block % 512 + (transitions[block / 512].next_state(block % 512) ? 512 : 0);
    std::uint32_t descriptor = block / 512;
    std::uint32_t options = 0;
    for (int slot = BoxLayout::slot_count - 1; slot >= 0; --slot) {
      descriptor = 3 * descriptor + BoxLayout::dead + (bits >> slot & 1);
      options = options << 3 | 1U << (bits >> slot & 1);
    }
    table[descriptor] = options;
  }
  for (std::size_t weight = 1, mark = 4; weight < count; weight *= 3, mark *= 8) {
    for (std::size_t first = 0; first < table.size(); first += 3 * weight) {
      for (std::size_t i = first; i < first + weight; ++i)
        table[i] = table[i + weight] | table[i + 2 * weight] | static_cast<std::uint32_t>(mark);
    }
  }
  constexpr std::uint32_t lowest = box_conflict / 7;  // of each slot's bits
  for (std::uint32_t& entry : table) {
    const std::uint32_t decided = (entry ^ entry >> 1) & entry >> 2 & lowest;
    entry = (entry & 3) == 0 ? box_conflict : entry & 3 * decided;
  }
  return table;
}

BoxCells::BoxCells(const BoxLayout& layout, const BoxDeductions& deductions)
    : layout_(layout),
      deductions_(deductions),
      values_(layout.size + 8),
      descriptors_(layout.descriptors),
      trail_(layout.size),
      queue_(BoxLayout::slot_count * trail_.size() + descriptors_.size()) {
  values_[layout.size] = Value::dead;
}

bool BoxCells::restart() {
  undo_to(0);
  std::uint32_t* end = queue_.data() + descriptors_.size();
  std::iota(queue_.data(), end, 0);
  return propagate(end);
}

bool BoxCells::assume(int variable, Value value) {
  return propagate(assign(variable, value, queue_.data()));
}

inline std::uint32_t* BoxCells::assign(int variable, Value value, std::uint32_t* queue_end) {
  assert(values_[variable] == Value::unknown);
  std::uint32_t* descriptors = descriptors_.data();
  const std::uint32_t* deductions = deductions_.data();
  values_[variable] = value;
  trail_[assigned_++] = variable;
  LIFELAB_UNROLL(10)
  for (const auto [constraint, weight] : layout_.uses[variable]) {
    *queue_end = constraint;
    queue_end += deductions[descriptors[constraint] += weight * value] != 0 ? 1 : 0;
  }
  return queue_end;
}

bool BoxCells::propagate(std::uint32_t* queue_end) {
  for (const std::uint32_t* next = queue_.data(); next != queue_end; ++next) {
    std::uint32_t forced = deductions_[descriptors_[*next]];
    if (forced == box_conflict) return false;
    for (; forced != 0; forced &= forced - 1) {
      const int bit = std::countr_zero(forced);
      // A variable that fills two slots may just have been assigned. That queued this again.
      if (const int variable = layout_.slots[*next][bit / 3]; values_[variable] == Value::unknown)
        queue_end = assign(variable, static_cast<Value>(Value::dead + bit % 3), queue_end);
    }
  }
  return true;
}

void BoxCells::undo_to(std::size_t trail_size) {
  std::uint32_t* descriptors = descriptors_.data();
  while (assigned_ > trail_size) {
    const int variable = trail_[--assigned_];
    const Value value = std::exchange(values_[variable], Value::unknown);
    LIFELAB_UNROLL(10)
    for (const auto [constraint, weight] : layout_.uses[variable])
      descriptors[constraint] -= weight * value;
  }
}

}  // namespace lifelab
