#include "engine/reference/reference.hpp"

#include <unordered_set>

#include "engine/pass_engine.hpp"
#include "world/access.hpp"
#include "world/neighbor_counts.hpp"
#include "world/tree/builder.hpp"

namespace lifelab {
namespace {

using CellSet = std::unordered_set<Cell>;

/// Only a live cell or a neighbor of one can be live in the next generation.
CellSet next_generation(const CellSet& live, const Transition& rule, const Grid& grid) {
  auto counts = neighbor_counts(live, grid);
  for (const Cell& cell : live) counts.try_emplace(cell, 0);

  CellSet next;
  for (const auto& [cell, count] : counts) {
    const bool lives = rule.is_totalistic() ? rule.next_state(live.contains(cell), count)
                                            : rule.next_state(block_around(cell, live, grid));
    if (lives) next.insert(cell);
  }
  return next;
}

/// A live cell is in two sets, and has up to nine entries among the counts.
constexpr double bytes_per_cell = 600;

class ReferenceEngine final : public PassEngine {
 public:
  ReferenceEngine(const Quadtree& cells, const EngineContext& context)
      : PassEngine(context),
        even_(context.rule, context.starts_odd),
        odd_(context.rule, !context.starts_odd) {
    context.check_memory(cells.population().to_double() * bytes_per_cell);
    for (const Cell& cell : with_cells({}, cells)) live_.insert(cell);
  }

  [[nodiscard]] Quadtree cells() override {
    QuadtreeBuilder builder;
    for (const Cell& cell : live_) builder.add(cell);
    return builder.finish();
  }
  [[nodiscard]] BigInt population() override { return live_.size(); }
  [[nodiscard]] double bytes() const override {
    return static_cast<double>(live_.size()) * bytes_per_cell;
  }

 private:
  Pass pass(int /*most*/) override {
    context().check_memory(bytes());
    live_ = next_generation(live_, generation_is_odd() ? odd_ : even_, context().grid);
    return {.generations = 1,
            .nanoseconds = 500 * static_cast<double>(live_.size()),
            .period = live_.empty() ? 2 : 0};
  }

  Transition even_;
  Transition odd_;
  CellSet live_;
};

}  // namespace

constinit const EngineTraits reference_traits{.make = make_engine<ReferenceEngine>};

}  // namespace lifelab
