#include "engine/states/byte_rule.hpp"

#include <bit>

#include "support/platform/compiler.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

/// `next_of` takes a pointer to a cell.
template <typename NextOf>
Word step_each(const std::uint8_t* row, Word active, std::uint8_t* next, const NextOf& next_of) {
  Word changes = 0;
  for (; active != 0; active &= active - 1) {
    const int x = std::countr_zero(active);
    const auto state = static_cast<std::uint8_t>(next_of(row + x));
    changes |= Word{state != next[x]} << x;
    next[x] = state;
  }
  return changes;
}

}  // namespace

ByteRule::ByteRule(const Rule& rule, int stride)
    : rule_(RuleDefinition::of(rule)),
      questions_(rule_.tree.nodes.empty() ? 0 : rule_.tree.cells.size()) {
  for (std::size_t i = 0; i < offsets_.size(); ++i) {
    const int cell = i < questions_ ? rule_.tree.cells[i] : static_cast<int>(i);
    offsets_[i] = (cell / 3 - 1) * stride + cell % 3 - 1;
  }
}

// Each lookup depends on the previous one, but the processor overlaps the work for several cells.
template <std::size_t Questions>
Word ByteRule::step_by_tree(const std::uint8_t* row, Word active, std::uint8_t* next) const {
  return step_each(row, active, next,
                   [nodes = rule_.tree.nodes.data(), root = rule_.tree.root,
                    offsets = offsets_](const std::uint8_t* cell) {
                     std::size_t node = root;
                     LIFELAB_UNROLL(9)
                     for (std::size_t i = 0; i < Questions; ++i)
                       node = nodes[node + cell[offsets[i]]];
                     return node;
                   });
}

Word ByteRule::step_row(const std::uint8_t* row, Word active, std::uint8_t* next) const {
  switch (questions_) {
    case 3:
      return step_by_tree<3>(row, active, next);
    case 5:
      return step_by_tree<5>(row, active, next);
    case 7:
      return step_by_tree<7>(row, active, next);
    case 9:
      return step_by_tree<9>(row, active, next);
    default:
      return step_each(row, active, next, [this](const std::uint8_t* cell) {
        StateBlock block;
        for (std::size_t i = 0; i < block.size(); ++i) block[i] = cell[offsets_[i]];
        return rule_.next_state(block);
      });
  }
}

}  // namespace lifelab
