#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

#include <fmt/core.h>

#include <lifelab/predecessor.hpp>

#include "analysis/predecessor/solver.hpp"
#include "support/limits.hpp"
#include "support/machine.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/background.hpp"
#include "world/neighbor_counts.hpp"

namespace lifelab {
namespace {

void check_unknowns(const BigInt& cells) {
  if (cells <= limits::unknown_cells) return;
  throw Error(fmt::format(
      "the search for a predecessor exceeds the limit of {} cells, over all its generations; try "
      "fewer generations, a smaller margin or a smaller pattern",
      limits::unknown_cells));
}

void check_memory(int cells, std::size_t clauses_per_cell) {
  constexpr double bytes_per_clause = 150;
  const double needed = bytes_per_clause * cells * static_cast<double>(clauses_per_cell);
  if (needed <= static_cast<double>(usable_memory())) return;
  throw MemoryError("out of memory: the search for a predecessor needs " + describe_bytes(needed));
}

/// The cells that may be live, numbered in the order they were added. So each earlier, smaller
/// region is a prefix of this one.
class Region {
 public:
  Region(const Window& window, const Grid& grid) : grid_(grid) {
    check_unknowns(window.width * window.height);
    const Cell corner{window.x.to_int64(), window.y.to_int64()};
    for (std::int64_t y = 0; y < window.height; ++y) {
      for (std::int64_t x = 0; x < window.width; ++x) add({corner.x + x, corner.y + y});
    }
  }

  /// Adds the neighbors of all cells, and returns whether any was new.
  bool grow() {
    for (const int before = size(); grown_ < before; ++grown_) {
      for (const Cell& neighbor : neighbors(cell(grown_), grid_)) add(neighbor);
    }
    check_unknowns(size());
    return grown_ < size();
  }

  [[nodiscard]] int size() const { return static_cast<int>(cells_.size()); }
  [[nodiscard]] Cell cell(int number) const { return cells_[number]; }
  /// The number of the cell at `bit` of another's block, or `size()` if that is outside.
  [[nodiscard]] int neighbor(int number, int bit) const {
    const auto place = neighbor_at(cell(number), 1 - bit % 3, 1 - bit / 3, grid_);
    const auto found = place ? numbers_.find(*place) : numbers_.end();
    return found == numbers_.end() ? size() : found->second;
  }

 private:
  void add(const Cell& place) {
    if (numbers_.try_emplace(place, size()).second) cells_.push_back(place);
  }

  Grid grid_;
  std::vector<Cell> cells_;
  std::unordered_map<Cell, int> numbers_;
  int grown_ = 0;  // the number of cells whose neighbors have been added
};

/// The variable that is always true, for the cells whose states are known.
constexpr Literal truth = 1;

/// The variables of one generation, for the first `size` cells of the region. The rest are dead.
struct Variables {
  int first;
  int size;

  [[nodiscard]] Literal is_live(int cell) const { return cell < size ? first + cell : -truth; }
};

void write_cell(const std::array<Literal, 9>& block, Literal next,
                const std::vector<Implication>& rule, const ClauseSink& sink) {
  std::vector<Literal> clause;
  for (const Implication& implication : rule) {
    // Either the conclusion holds, or one of the conditions fails.
    clause = {implication.next ? next : -next};
    for (unsigned bit = 0; bit < 9; ++bit) {
      if ((implication.known >> bit & 1) != 0)
        clause.push_back((implication.live >> bit & 1) != 0 ? -block[bit] : block[bit]);
    }
    if (std::ranges::find(clause, truth) == clause.end()) sink(clause);
  }
}

/// The live cells of a predecessor, if there is one in `region`. Intermediate generations may
/// spread beyond it freely, and the last must be exactly `target`.
std::optional<World> search(const World& target, int generations, bool starts_odd, Region region,
                            const std::function<void()>& check) {
  std::vector<Variables> variables_of;
  int variables = truth;
  for (int generation = 0; generation < generations; ++generation) {
    variables_of.push_back({variables + 1, region.size()});
    variables += region.size();
    check_unknowns(variables - truth);
    region.grow();
  }

  const std::array rules{implications_of(Transition{target.rule(), starts_odd}.table()),
                         implications_of(Transition{target.rule(), !starts_odd}.table())};
  check_memory(variables, std::max(rules[0].size(), rules[1].size()));
  const auto write = [&](const ClauseSink& sink) {
    sink(std::array{truth});
    for (int now = 0; now < generations; ++now) {
      const bool is_last = now + 1 == generations;
      for (int cell = 0; cell < (is_last ? region.size() : variables_of[now + 1].size); ++cell) {
        check();
        std::array<Literal, 9> block{};
        for (int bit = 0; bit < 9; ++bit)
          block[bit] = variables_of[now].is_live(region.neighbor(cell, bit));
        const Literal in_target = target.contains(region.cell(cell)) ? truth : -truth;
        write_cell(block, is_last ? in_target : variables_of[now + 1].is_live(cell), rules[now % 2],
                   sink);
      }
    }
  };
  std::vector<Literal> start(variables_of[0].size);
  std::iota(start.begin(), start.end(), variables_of[0].first);
  const auto chosen = solve({start, write}, check);
  if (!chosen) return std::nullopt;

  std::vector<Cell> live;
  for (const Literal variable : *chosen)
    live.push_back(region.cell(variable - variables_of[0].first));
  return World{live};
}

Region region_around(const World& world, const std::optional<BigInt>& margin) {
  Region region{(margin ? world.bounds() : world.grid().window()).value_or(Window{}), world.grid()};
  for (BigInt left = margin.value_or(0); left > 0 && region.grow();) left -= 1;
  return region;
}

}  // namespace

std::optional<World> predecessor(const World& world, const BigInt& generations,
                                 const PredecessorOptions& options, const Control& control) {
  const World live = with_two_states(world, "the search for a predecessor");
  if (generations < 0) throw Error("the number of generations cannot be negative");
  if (options.margin.value_or(0) < 0) throw Error("a margin cannot be negative");
  if (generations == 0) return world;
  check_unknowns(generations);
  const World empty =
      live.with_cells_of({}).with_generation(earlier_generation(live, generations)).with_info({});
  const auto bounds = live.bounds();
  if (!bounds) return empty.with_rule(world.rule());

  // On an infinite axis, move the cells to the origin so that coordinates are small.
  const Offset away{world.grid().width() == 0 ? bounds->x : 0,
                    world.grid().height() == 0 ? bounds->y : 0};
  const World target = live.moved(-away.dx, -away.dy);
  const auto margin = options.margin ? std::optional<BigInt>{*options.margin}
                                     : default_margin(world.grid(), generations);
  const auto check = [&] { control.check({0, generations}); };
  const auto cells = search(target, static_cast<int>(generations.to_int64()),
                            is_odd(empty.generation()), region_around(target, margin), check);
  if (!cells) return std::nullopt;
  const World found = empty.with_cells_of(*cells).moved(away);
  if (run(found, generations) != live)
    throw Error("the solver's answer does not evolve into the pattern; this is a bug in lifelab");
  return found.with_rule(world.rule());
}

}  // namespace lifelab
