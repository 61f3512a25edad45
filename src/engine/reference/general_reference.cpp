// The `reference` engine for rules with more than two states or a longer range. It keeps a map of
// cells, and knows the rule only through `RuleDefinition`'s functions.
#include <unordered_map>
#include <vector>

#include "engine/pass_engine.hpp"
#include "engine/reference/reference.hpp"
#include "world/access.hpp"
#include "world/neighbor_counts.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

class GeneralReferenceEngine final : public PassEngine {
 public:
  GeneralReferenceEngine(const StateTree& cells, const EngineContext& context)
      : PassEngine(context), rule_(RuleDefinition::of(context.rule)) {
    context.check_memory(cells.occupied.population().to_double() * bytes_for_each);
    for (const Cell& cell : with_cells({}, cells.occupied)) states_[cell] = cells.state_at(cell);
    // Across a twisted edge the offsets are mirrored, so at range 1 every neighbor gets a count.
    for (int dy = -rule_.range(); dy <= rule_.range(); ++dy) {
      for (int dx = -rule_.range(); dx <= rule_.range(); ++dx) {
        const int weight = rule_.weight(dx, dy);
        if (weight != 0 || rule_.range() == 1) neighbors_.push_back({dx, dy, weight});
      }
    }
  }

  [[nodiscard]] StateTree states() override {
    StateTreeBuilder builder;
    for (const auto& [cell, state] : states_) builder.add(cell, state);
    return builder.finish();
  }
  [[nodiscard]] Quadtree cells() override { return states().occupied; }
  [[nodiscard]] BigInt population() override { return states_.size(); }
  [[nodiscard]] double bytes() const override {
    return static_cast<double>(states_.size()) * bytes_for_each;
  }

 private:
  struct Neighbor {
    int dx;
    int dy;
    int weight;
  };
  using Numbers = std::unordered_map<Cell, int>;

  /// A cell is in up to three maps.
  static constexpr double bytes_for_each = 200;

  /// Under B0 any cell may be born, so every cell of the grid gets a count.
  [[nodiscard]] Numbers blank_counts() const {
    Numbers counts;
    if (!rule_.fills_empty_space()) return counts;
    const std::int64_t width = context().grid.width();
    const std::int64_t height = context().grid.height();
    context().check_memory(static_cast<double>(width) * static_cast<double>(height) *
                           bytes_for_each);
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) counts[{x - width / 2, y - height / 2}] = 0;
    }
    return counts;
  }

  /// Has an entry for every cell that can change. Each cell adds to the counts of those that see
  /// it.
  [[nodiscard]] Numbers all_counts() const {
    constexpr std::size_t additions_between_reports = 1 << 18;
    Numbers counts = blank_counts();
    std::size_t additions = 0;
    for (const auto& [cell, state] : states_) {
      counts.try_emplace(cell);
      const int state_weight = rule_.state_weight(state);
      if (state_weight == 0) continue;
      for (const auto& [dx, dy, weight] : neighbors_) {
        if (const auto other = neighbor_at(cell, -dx, -dy, context().grid))
          counts[*other] += weight * state_weight;
        if (++additions % additions_between_reports == 0) context().check_stop();
      }
      context().check_memory(static_cast<double>(counts.size()) * bytes_for_each);
    }
    return counts;
  }

  [[nodiscard]] StateBlock block_at(const Cell& cell) const {
    StateBlock block{};
    for (int i = 0; i < 9; ++i) {
      const auto neighbor = neighbor_at(cell, i % 3 - 1, i / 3 - 1, context().grid);
      const auto found = neighbor ? states_.find(*neighbor) : states_.end();
      if (found != states_.end()) block[i] = static_cast<std::uint8_t>(found->second);
    }
    return block;
  }

  Pass pass(int /*most*/) override {
    Numbers next;
    for (const auto& [cell, count] : all_counts()) {
      if (const int state = rule_.next_state(block_at(cell), count)) next[cell] = state;
    }
    const bool is_still = next == states_;
    const double additions =
        static_cast<double>(states_.size()) * static_cast<double>(neighbors_.size());
    states_ = std::move(next);
    return {.generations = 1,
            .nanoseconds = 30 * additions + 750 * static_cast<double>(states_.size()),
            .period = is_still ? 2 : 0};
  }

  const RuleDefinition& rule_;
  std::vector<Neighbor> neighbors_;
  Numbers states_;  // only the cells that are not in state 0
};

}  // namespace

constinit const EngineTraits general_reference_traits{.make = make_engine<GeneralReferenceEngine>};

}  // namespace lifelab
