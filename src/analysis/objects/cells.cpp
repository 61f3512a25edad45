#include "analysis/objects/cells.hpp"

#include <cassert>
#include <limits>

#include "analysis/objects/groups.hpp"
#include "support/big_math.hpp"
#include "support/bits.hpp"
#include "support/poll.hpp"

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

}  // namespace

Box box_of(const Cells& cells) {
  assert(!cells.empty());
  const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
  return {{left.x, cells.front().y}, {right.x, cells.back().y}};
}

Cells moved(Cells cells, const Cell& by) {
  for (Cell& cell : cells) cell = cell + by;
  return cells;
}

Cells in_order(Cells cells) {
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

bool is_listable(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  return world.population() <= most_listed_cells &&
         std::max(bounds.width, bounds.height) <= power_of_two(40);
}

Cells list_cells(const World& world, const Offset& origin) {
  const World near = world.on(Grid::plane()).moved(-origin.dx, -origin.dy);
  return {near.begin(), near.end()};
}

std::vector<Cells> clusters_of(const Cells& cells, const Cells& envelope) {
  assert(std::includes(envelope.begin(), envelope.end(), cells.begin(), cells.end()));
  Groups groups{envelope.size()};
  for_each_close_pair(envelope, out_of_reach - 1,
                      [&](std::size_t i, std::size_t j) { groups.join(i, j); });
  const auto numbers = groups.numbered();
  std::vector<Cells> clusters(numbers.empty() ? 0 : std::ranges::max(numbers) + 1);
  std::size_t place = 0;
  for (const Cell& cell : cells) {
    while (envelope[place] != cell) ++place;
    clusters[numbers[place]].push_back(cell);
  }
  std::erase_if(clusters, [](const Cells& cluster) { return cluster.empty(); });
  return clusters;
}

void for_each_block(const Cells& cells, const std::function<void(const Cell&, unsigned)>& visit) {
  slide_over(cells, visit);
}

Cells Stepper::next(const Cells& cells, bool is_odd) const {
  Cells born;
  poll_control(1 + cells.size() / 64);
  born.reserve(cells.size() + 8);
  slide_over(cells, [&](const Cell& centre, unsigned block) {
    if (transition(is_odd).next_state(block)) born.push_back(centre);
  });
  return born;
}

}  // namespace lifelab

std::size_t std::hash<lifelab::Cells>::operator()(const lifelab::Cells& cells) const noexcept {
  lifelab::Word mixed = 0;
  for (const lifelab::Cell& cell : cells) mixed = lifelab::mix(mixed ^ hash<lifelab::Cell>{}(cell));
  return mixed;
}
