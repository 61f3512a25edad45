#include "analysis/objects/cells.hpp"

#include <cassert>
#include <cstdlib>
#include <iterator>
#include <limits>

#include "analysis/objects/groups.hpp"
#include "support/big_math.hpp"
#include "support/bits.hpp"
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
  bool take(const Cell& cell) {
    const bool is_live = next_ != end_ && *next_ == cell;
    next_ += is_live ? 1 : 0;
    return is_live;
  }

 private:
  Cells::const_iterator next_;
  Cells::const_iterator end_;
};

/// A 3×3 block slides along each row, and skips ahead whenever it is empty.
template <typename Visit>
void slide_over(const Cells& cells, const Visit& visit) {
  assert(std::is_sorted(cells.begin(), cells.end()));
  RowReader above{cells};
  RowReader middle{cells};
  RowReader below{cells};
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
      visit(Cell{x - 1, y}, block);
    }
  }
}

Cells merged(const Cells& a, const Cells& b) {
  Cells both;
  std::merge(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
  return both;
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

Cells in_order(Cells cells) {
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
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
  const bool has_states = !states_of(near).digits.empty();
  Cells cells;
  cells.reserve(static_cast<std::size_t>(near.population().to_int64()));
  for (const Cell& cell : near) cells.push_back({cell, has_states ? near.state_at(cell) : 1});
  return cells;
}

World world_of(const Cells& cells, const World& setting) {
  StateTreeBuilder builder;
  for (const StateCell& cell : cells) builder.add(cell, cell.state);
  return with_states(setting.on(Grid::plane()), builder.finish());
}

// An envelope is often dense, so this joins runs of cells in a row instead of single cells.
std::vector<Cells> clusters_of(const Cells& cells, const Cells& envelope) {
  assert(std::includes(envelope.begin(), envelope.end(), cells.begin(), cells.end()));
  constexpr int reach = out_of_reach - 1;
  std::vector<Box> runs;
  for (const Cell& cell : envelope) {
    if (runs.empty() || runs.back().last + Cell{reach, 0} < cell) runs.push_back({cell, cell});
    runs.back().last = cell;
  }
  Groups groups{runs.size()};
  for (int dy = 1; dy <= reach; ++dy) {
    for (std::size_t i = 0, cursor = 0; i < runs.size(); ++i) {
      if (i % 1024 == 1023) poll_control();
      while (cursor < runs.size() && runs[cursor].last < runs[i].first + Cell{-reach, dy}) ++cursor;
      const Cell last = runs[i].last + Cell{reach, dy};
      for (std::size_t j = cursor; j < runs.size() && runs[j].first <= last; ++j) groups.join(i, j);
    }
  }
  std::size_t run = 0;
  return groups.split(cells, [&](std::size_t i) {
    while (runs[run].last < cells[i]) ++run;
    return run;
  });
}

void for_each_block(const Cells& cells, const std::function<void(const Cell&, unsigned)>& visit) {
  slide_over(cells, visit);
}

Cells Stepper::next(const Cells& cells, bool is_odd) const {
  assert(has_table());
  Cells born;
  poll_control(1 + cells.size() / 64);
  born.reserve(cells.size() + 8);
  slide_over(cells, [&](const Cell& centre, unsigned block) {
    if (transition(is_odd).next_state(block)) born.push_back({centre});
  });
  return born;
}

bool Stepper::is_isolated(const Cells& part, const Cells& rest, bool is_odd) const {
  if (!come_within(part, rest, margin())) return true;
  if (!has_table() || come_within(part, rest, 1)) return false;
  const Cells next_part = next(part, is_odd);
  const Cells next_rest = next(rest, is_odd);
  return !come_within(next_part, next_rest, 1) &&
         next(merged(part, rest), is_odd) == merged(next_part, next_rest);
}

}  // namespace lifelab

std::size_t std::hash<lifelab::Cells>::operator()(const lifelab::Cells& cells) const noexcept {
  lifelab::Word mixed = 0;
  for (const lifelab::Cell& cell : cells) mixed = lifelab::mix(mixed ^ hash<lifelab::Cell>{}(cell));
  return mixed;
}
