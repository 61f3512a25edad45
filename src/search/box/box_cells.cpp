#include "search/box/box_cells.hpp"

#include <bit>
#include <cassert>
#include <numeric>

#include "support/platform/compiler.hpp"

namespace lifelab {
namespace {

/// Fills in the descriptors that extend one whose slots before `slot` are fixed, and whose other
/// slots are unknown. An entry has a bit for each value that each slot can take.
void fill_box_options(std::uint32_t* options, std::uint32_t weight, const Transition& transition,
                      unsigned bits, std::uint32_t values, int slot) {
  if (slot < 0) {
    *options = transition.next_state(bits & 511) == (bits >= 512) ? values : 0;
    return;
  }
  for (const unsigned bit : {0, 1}) {
    fill_box_options(options + (bit + 1) * weight, weight / 3, transition, bits | bit << slot,
                     values | 1U << (2 * slot + bit), slot - 1);
  }
  for (std::uint32_t i = 0; i < weight; ++i)
    options[i] = options[weight + i] | options[2 * weight + i];
}

/// Reduces those entries to the values that are forced on the `unknown` slots.
void keep_forced_values(std::uint32_t* options, std::uint32_t weight, std::uint32_t unknown,
                        int slot) {
  if (slot < 0) {
    const std::uint32_t decided = (*options ^ *options >> 1) & 0x55555;
    *options = *options == 0 ? box_conflict : *options & 3 * decided & unknown;
    return;
  }
  for (const unsigned digit : {0, 1, 2}) {
    keep_forced_values(options + digit * weight, weight / 3,
                       digit == 0 ? unknown | 3U << 2 * slot : unknown, slot - 1);
  }
}

}  // namespace

BoxDeductions box_deductions(const Rule& rule) {
  constexpr std::uint32_t count = BoxLayout::descriptor_count;
  BoxDeductions deductions(2 * count);
  for (const bool is_odd : {false, true}) {
    std::uint32_t* table = &deductions[is_odd ? count : 0];
    fill_box_options(table, count / 3, Transition{rule, is_odd}, 0, 0, BoxLayout::slot_count - 1);
    keep_forced_values(table, count / 3, 0, BoxLayout::slot_count - 1);
  }
  return deductions;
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
      if (const int variable = layout_.slots[*next][bit / 2]; values_[variable] == Value::unknown)
        queue_end = assign(variable, static_cast<Value>(Value::dead + bit % 2), queue_end);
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
