#include "analysis/objects/cells.hpp"

#include <cassert>
#include <cstdlib>
#include <iterator>
#include <limits>

#include <lifelab/simulation.hpp>

#include "analysis/objects/groups.hpp"
#include "analysis/objects/spans.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

constexpr std::int64_t beyond = std::numeric_limits<std::int64_t>::max();

/// Reads the rows of a list from top to bottom, and each from left to right.
class RowReader {
 public:
  explicit RowReader(const Cells& cells) : next_(cells.begin()), end_(cells.end()) {}

  /// All the cells above `y` must have been consumed.
  [[nodiscard]] std::int64_t next_x(std::int64_t y) const {
    return next_ != end_ && next_->y == y ? next_->x : beyond;
  }
  [[nodiscard]] std::int64_t next_y() const { return next_ != end_ ? next_->y : beyond; }
  /// Slides a window of three cells to the right, so that it ends at `cell`. Returns whether that
  /// cell is in the list.
  bool take(const Cell& cell) {
    const bool is_there = next_ != end_ && *next_ == cell;
    window_ = window_ << 8 | (is_there ? static_cast<unsigned>(next_->state) : 0);
    next_ += is_there ? 1 : 0;
    return is_there;
  }
  [[nodiscard]] std::uint8_t state_in_window(int x) const {
    return static_cast<std::uint8_t>(window_ >> 8 * (2 - x));
  }

 private:
  Cells::const_iterator next_;
  Cells::const_iterator end_;
  std::uint32_t window_ = 0;
};

/// A 3×3 block slides along each row, and skips ahead whenever it is empty. `visit` gets its
/// centre, its occupied cells and a function that gives their states.
template <typename Visit>
void slide_over(const Cells& cells, const Visit& visit) {
  assert(std::is_sorted(cells.begin(), cells.end()));
  RowReader above{cells};
  RowReader middle{cells};
  RowReader below{cells};
  const auto states = [&] {
    StateBlock block{};
    for (int x = 0; x < 3; ++x) {
      block[x] = above.state_in_window(x);
      block[3 + x] = middle.state_in_window(x);
      block[6 + x] = below.state_in_window(x);
    }
    return block;
  };
  while (above.next_y() != beyond) {
    const auto row_for = [](const RowReader& reader, int dy) {
      return reader.next_y() != beyond ? reader.next_y() - dy : beyond;
    };
    const std::int64_t y = std::min({row_for(above, -1), row_for(middle, 0), row_for(below, 1)});
    unsigned block = 0;
    for (std::int64_t x = 0;; ++x) {
      block = block << 1 & 0b110'110'110;
      if (block == 0) x = std::min({above.next_x(y - 1), middle.next_x(y), below.next_x(y + 1)});
      if (x == beyond) break;
      block |= (above.take({x, y - 1}) ? 64U : 0U) | (middle.take({x, y}) ? 8U : 0U) |
               (below.take({x, y + 1}) ? 1U : 0U);
      visit(Cell{x - 1, y}, block, states);
    }
  }
}

/// Calls `visit(index)` for each cell that is at most `distance` from `centre`, in both x and y.
template <typename Visit>
void for_each_around(const Cells& cells, const Cell& centre, int distance, const Visit& visit) {
  for (int dy = -distance; dy <= distance; ++dy) {
    for (std::size_t i = index_of(cells, centre + Cell{-distance, dy});
         i < cells.size() && cells[i] <= centre + Cell{distance, dy}; ++i)
      visit(i);
  }
}

Cells merged(const Cells& a, const Cells& b) {
  Cells both;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
  return both;
}

/// The horizontal runs of cells. Cells are often dense, and then there are far fewer pairs of runs
/// than of cells.
std::vector<Box> runs_of(const Cells& cells) {
  std::vector<Box> runs;
  for (const Cell& cell : cells) {
    if (runs.empty() || runs.back().last + Cell{1, 0} < cell) runs.push_back({cell, cell});
    runs.back().last = cell;
  }
  return runs;
}

/// Calls `visit(i, j)` wherever one of the `offsets`, which are one row, leads from run i to run j.
template <typename Visit>
void for_each_run_pair(const std::vector<Box>& runs, const Box& offsets, const Visit& visit) {
  for (std::size_t i = 0, cursor = 0; i < runs.size(); ++i) {
    if (i % 1024 == 1023) poll_control();
    while (cursor < runs.size() && runs[cursor].last < runs[i].first + offsets.first) ++cursor;
    const Cell last = runs[i].last + offsets.last;
    for (std::size_t j = cursor; j < runs.size() && runs[j].first <= last; ++j) visit(i, j);
  }
}

/// Whether any cell of `a` is at most `distance` from one of `b`, in both x and y.
bool come_within(const Cells& a, const Cells& b, std::int64_t distance) {
  for (const Cell& cell : b) {
    auto other = std::lower_bound(a.begin(), a.end(), cell - Cell{distance, distance});
    for (; other != a.end() && other->y <= cell.y + distance; ++other) {
      if (std::abs(other->x - cell.x) <= distance) return true;
    }
  }
  return false;
}

}  // namespace

Box box_of(const Cells& cells) {
  assert(!cells.empty());
  const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
  return {{left.x, cells.front().y}, {right.x, cells.back().y}};
}

Cells moved(Cells cells, const Cell& by) {
  for (Cell& position : cells) position = position + by;
  return cells;
}

Cells image_of(Cells cells, const Orientation& orientation) {
  for (Cell& position : cells) position = orientation.of(position);
  return in_order(std::move(cells));
}

Cells in_order(Cells cells) {
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end(), std::equal_to<Cell>{}), cells.end());
  return cells;
}

Cells without(const Cells& a, const Cells& b) {
  Cells left;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(left));
  return left;
}

int state_at(const Cells& cells, const Cell& position) {
  const std::size_t i = index_of(cells, position);
  return i < cells.size() && cells[i] == position ? cells[i].state : 0;
}

bool overlap(const Cells& few, const Cells& many) {
  return std::ranges::any_of(few, [&](const Cell& cell) { return state_at(many, cell) != 0; });
}

bool is_listable(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  return world.population() <= most_listed_cells &&
         std::max(bounds.width, bounds.height) <= power_of_two(40);
}

Cells list_cells(const World& world, const Offset& origin) {
  const World near = world.on(Grid::plane()).moved(-origin.dx, -origin.dy);
  Cells cells;
  cells.reserve(static_cast<std::size_t>(near.population().to_int64()));
  for (const Cell& cell : near) cells.push_back({cell});
  for (int value = 1; const Quadtree& digit : states_of(near).digits) {
    auto listed = cells.begin();
    for (const Cell& cell : with_cells(near, digit)) {
      while (*listed < cell) ++listed;
      listed->state += value;
    }
    value *= 2;
  }
  return cells;
}

World world_of(const Cells& cells, const World& setting) {
  StateTreeBuilder builder;
  for (const StateCell& cell : cells) builder.add(cell, cell.state);
  return with_states(setting.on(Grid::plane()), builder.finish());
}

std::vector<Cells> clusters_of(const Cells& cells, const Cells& envelope, int reach) {
  assert(std::includes(envelope.begin(), envelope.end(), cells.begin(), cells.end()));
  Spans spans{reach};
  for (const Cell& cell : envelope) spans.add(cell, 1);
  std::size_t span = 0;
  return spans.joined().split(cells, [&](std::size_t i) {
    while (Cell{spans[span].right, spans[span].y} < cells[i]) ++span;
    return span;
  });
}

void for_each_block(const Cells& cells, const std::function<void(const Cell&, unsigned)>& visit) {
  slide_over(cells, [&](const Cell& centre, unsigned block, const auto&) { visit(centre, block); });
}

Stepper::Stepper(const Rule& rule)
    : rule_(rule),
      definition_(&RuleDefinition::of(rule_)),
      even_(rule, false),
      odd_(rule, true),
      blinks_(background_is_live(rule, false) != background_is_live(rule, true)) {
  // Tables often draw paths and sheaths that are joined only at corners.
  const bool corners_touch =
      definition_->reads_states() && definition_->neighborhood == von_neumann;
  const int range = rule.range();
  for (int dy = 0; dy <= range; ++dy) {
    for (int dx = -range; dx <= range; ++dx) {
      if (!corners_touch && definition_->weight(dx, dy) == 0 && definition_->weight(-dx, -dy) == 0)
        continue;
      if (touching_rows_.empty() || touching_rows_.back().first.y != dy)
        touching_rows_.push_back({{dx, dy}, {}});
      touching_rows_.back().last = {dx, dy};
    }
  }
}

Cells Stepper::next(const Cells& cells, bool is_odd) const {
  poll_control(1 + cells.size() / 64);
  if (definition_->range_rule)  // only the engine is fast at any range
    return list_cells(run(world_of(cells, World{}.with_rule(rule_)), 1, {.threads = 1}));
  Cells later;
  later.reserve(cells.size() + 8);
  if (definition_->states == 2) {
    slide_over(cells, [&](const Cell& centre, unsigned block, const auto& /*states*/) {
      if ((is_odd ? odd_ : even_).next_state(block)) later.push_back({centre});
    });
    return later;
  }
  slide_over(cells, [&](const Cell& centre, unsigned /*block*/, const auto& states) {
    if (const int state = definition_->next_state(states())) later.push_back({centre, state});
  });
  return later;
}

bool Stepper::touch(const Cells& few, const Cells& many) const {
  const auto has_any = [&](const Cell& first, const Cell& last) {
    const std::size_t i = index_of(many, first);
    return i < many.size() && many[i] <= last;
  };
  for (const Cell& cell : few) {
    for (const auto& [first, last] : touching_rows_) {
      if (has_any(cell + first, cell + last) || has_any(cell - last, cell - first)) return true;
    }
  }
  return overlap(few, many);
}

std::vector<std::size_t> Stepper::links(const Cells& before, const Cells& after) const {
  const std::vector<Box> runs = runs_of(merged(before, after));
  Groups groups{runs.size()};
  for (const Box& row : touching_rows_)
    for_each_run_pair(runs, row, [&](std::size_t i, std::size_t j) { groups.join(i, j); });
  std::vector<std::size_t> firsts(runs.size(), before.size());  // of each group
  std::vector<std::size_t> found;
  found.reserve(before.size() + after.size());
  for (const Cells* cells : {&before, &after}) {
    std::size_t run = 0;
    for (const Cell& cell : *cells) {
      while (runs[run].last < cell) ++run;
      std::size_t& first = firsts[groups.find(run)];
      first = std::min(first, found.size());
      assert(first < before.size());
      found.push_back(first);
    }
  }
  return found;
}

// Under a range rule an influence is a count. Under a table it has a byte for the state of each
// neighbor, and otherwise it is the block of live cells.
Word Stepper::influence(const Cell& step, int state) const {
  const auto dx = static_cast<int>(step.x);
  const auto dy = static_cast<int>(step.y);
  const int count = definition_->weight(dx, dy) * definition_->state_weight(state);
  if (definition_->range_rule || count == 0) return static_cast<Word>(count);
  if (!definition_->reads_states()) return block_bit(dx, dy);
  return static_cast<Word>(state) << 8 * ((8 + 3 * dy + dx) % 9);
}

bool Stepper::gives_birth(Word influence, bool is_odd) const {
  if (definition_->range_rule) return definition_->next_state({}, static_cast<int>(influence)) != 0;
  if (!definition_->reads_states())
    return (is_odd ? odd_ : even_).next_state(static_cast<unsigned>(influence));
  StateBlock block{};
  for (int i = 0; i < 8; ++i) block[(i + 5) % 9] = static_cast<std::uint8_t>(influence >> 8 * i);
  return definition_->next_state(block) != 0;
}

void Stepper::for_each_gap(const Cells& cells,
                           const std::function<std::size_t(std::size_t)>& group_of,
                           const std::function<void(const Influences&)>& visit) const {
  const int range = rule_.range();
  const std::vector<Box> runs = runs_of(cells);
  std::vector<std::size_t> groups(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i)
    groups[i] = group_of(index_of(cells, runs[i].first));
  std::map<std::size_t, Box> strangers;  // around the runs of other groups that a run reaches
  for (int dy = 0; dy <= reach(); ++dy) {
    for_each_run_pair(runs, {{-reach(), dy}, {reach(), dy}}, [&](std::size_t i, std::size_t j) {
      if (groups[i] == groups[j]) return;
      Box& box = strangers.try_emplace(i, runs[j]).first->second;
      box.first.x = std::min(box.first.x, runs[j].first.x);
      box.last = {std::max(box.last.x, runs[j].last.x), runs[j].last.y};
    });
  }
  Cells between;
  for (const auto& [i, box] : strangers) {
    const std::int64_t left = std::max(runs[i].first.x, box.first.x) - range;
    const std::int64_t right = std::min(runs[i].last.x, box.last.x) + range;
    for (std::int64_t y = box.first.y - range; y <= runs[i].first.y + range; ++y) {
      for (std::int64_t x = left; x <= right; ++x) between.push_back({{x, y}});
    }
  }
  for (const Cell& centre : without(in_order(std::move(between)), cells)) {
    poll_control(1);
    Influences influences;
    for_each_around(cells, centre, range, [&](std::size_t i) {
      if (const Word own = influence(cells[i] - centre, cells[i].state))
        influences[group_of(i)] += own;
    });
    if (influences.size() > 1) visit(influences);
  }
}

bool Stepper::is_isolated(const Cells& part, const Cells& rest, bool is_odd) const {
  if (!come_within(part, rest, margin())) return true;
  if (come_within(part, rest, rule_.range())) return false;
  const Cells next_part = next(part, is_odd);
  const Cells next_rest = next(rest, is_odd);
  return !come_within(next_part, next_rest, rule_.range()) &&
         next(merged(part, rest), is_odd) == merged(next_part, next_rest);
}

}  // namespace lifelab

std::size_t std::hash<lifelab::Cells>::operator()(const lifelab::Cells& cells) const noexcept {
  lifelab::Word mixed = 0;
  for (const lifelab::StateCell& cell : cells)
    mixed = lifelab::mix(mixed ^ hash<lifelab::Cell>{}(cell)) + static_cast<unsigned>(cell.state);
  return mixed;
}
