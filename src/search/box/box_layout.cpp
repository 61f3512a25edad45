#include "search/box/box_layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <tuple>
#include <utility>

#include "analysis/objects/cells.hpp"

namespace lifelab {
namespace {

class BoxLayoutBuilder {
 public:
  BoxLayoutBuilder(BoxLayout& layout, const Cell& move, const SymmetricBox& box, const Rule& rule)
      : layout_(layout),
        move_(move),
        box_(box),
        bounds_{{}, {box.width - 1, box.height - 1}},
        stepper_(rule) {
    // A ship is most constrained at its front, and a hexagonal grid in its sharp corners.
    const bool has_north_east = (RuleDefinition::of(rule).neighborhood & block_bit(1, -1)) != 0;
    toward_start_ = {move.x > 0 || (move.x == 0 && !has_north_east) ? 1 : -1, move.y > 0 ? 1 : -1};
  }

  /// Orders the cells from a corner, since guesses near two edges fail soonest. The frontier is
  /// slanted, less so in a long box, and spans the short side. It moves along with a ship.
  void add_variables() {
    const int period = layout_.period;
    const int across = box_.has(1) ? (box_.width + 1) / 2 : box_.width;
    const int down = box_.has(2) ? (box_.height + 1) / 2 : box_.height;
    const bool by_columns =
        std::pair{across, std::abs(move_.x)} > std::pair{down, std::abs(move_.y)};
    const auto [breadth, length] = std::minmax(across, down);
    const int slope = (length + breadth / 2) / breadth + 1;
    std::vector<std::tuple<std::int64_t, std::int64_t, int, int>> order;
    for (int place = 0; place < box_.width * box_.height; ++place) {
      const Cell cell{place % box_.width, place / box_.width};
      layout_.orbits.push_back(orbit_of(cell));
      for (int time = 0; time < period; ++time) {
        auto [column, row] = from_start(cell) + Cell{std::abs(move_.x) * time / period,
                                                     std::abs(move_.y) * time / period};
        if (by_columns) std::swap(column, row);
        order.emplace_back(column + slope * row, row, time, place);
      }
    }
    std::ranges::sort(order);
    variables_.assign(order.size(), -1);
    for (const auto& [diagonal, row, time, place] : order) {
      if (variable_in(layout_.orbits[place].front(), time) >= 0) continue;
      for (const Cell& cell : layout_.orbits[place]) variable_in(cell, time) = layout_.size;
      layout_.phases.push_back(static_cast<std::uint8_t>(time));
      layout_.places.push_back(static_cast<std::uint16_t>(place));
      ++layout_.size;
    }
    layout_.phases.push_back(0);
    layout_.reflections_end = std::min(layout_.size / 2, breadth * breadth * period);
  }

  void add_constraints() {
    layout_.uses.resize(layout_.size);
    layout_.frontiers.assign(layout_.size + 1, layout_.size);
    const Box region =
        bounds_.widened(std::max<std::int64_t>({1, std::abs(move_.x), std::abs(move_.y)}));
    for (Cell cell = region.first; cell.y <= region.last.y; ++cell.y) {
      for (cell.x = region.first.x; cell.x <= region.last.x; ++cell.x) {
        if (cell != orbit_of(cell).front()) continue;
        for (int time = 0; time < layout_.period; ++time) add_constraint(cell, time);
      }
    }
    for (int i = layout_.size; i > 0; --i)
      layout_.frontiers[i - 1] = std::min(layout_.frontiers[i - 1], layout_.frontiers[i]);
  }

  /// A pattern must not be empty, and a ship must not repeat after a share of its period. For an
  /// oscillator, `break_symmetries` sees to that.
  void rule_out_lower_periods() {
    const int period = layout_.period;
    const auto common = static_cast<int>(std::gcd(period, std::gcd(move_.x, move_.y)));
    for (int share = 2; move_ != Cell{} && share <= common; ++share) {
      if (common % share != 0 || period / share % time_step() != 0) continue;
      const Cell step{move_.x / share, move_.y / share};
      require_difference([&](const Cell& cell, int time) {
        return variable_at(cell + step, time + period / share);
      });
    }
    // A ship is run until just before it leaves the box, which fixes its phase.
    require_live([&](const Cell& cell, int time) {
      return move_ == Cell{} || (time < time_step() && !bounds_.contains(cell + move_));
    });
  }

  /// Of all the copies of a pattern that fit in the box, only the one that leads in the order of
  /// the variables is needed. It touches the starting edges, or sliding would give a better one.
  void break_symmetries() {
    const auto can_slide = [&](const Cell& step) {
      for (int i = 0; i < 8; ++i) {
        if (box_.has(i) && square_orientation(i).of(step) != step) return false;
      }
      return true;
    };
    const auto [x, y] = toward_start_;
    if (can_slide({x, 0}))
      require_live([&](const Cell& cell, int) { return from_start(cell).x == 0; });
    if (can_slide({0, y}) || can_slide({x, y}))
      require_live([&](const Cell& cell, int) { return from_start(cell).y == 0; });
    for (int i = 0; i < 8; ++i) {
      if (!maps_space_to_itself(i)) continue;
      const auto source = [&](const Cell& cell, int time) {
        return variable_at(turned(i, cell), time);
      };
      const std::uint8_t image = add_image(source);
      const int end = move_ == Cell{} ? layout_.period : 1;
      for (int delay = i == 0 ? time_step() : 0; delay < end; delay += time_step())
        layout_.comparisons.push_back({0, image, static_cast<std::uint8_t>(delay), true, i == 0});
    }
  }

 private:
  /// Under a blinking background, only phases an even number of generations apart are alike.
  [[nodiscard]] int time_step() const { return stepper_.blinks() ? 2 : 1; }

  [[nodiscard]] Cell from_start(const Cell& cell) const {
    return {toward_start_.x < 0 ? cell.x : box_.width - 1 - cell.x,
            toward_start_.y < 0 ? cell.y : box_.height - 1 - cell.y};
  }

  [[nodiscard]] Cell turned(int orientation, const Cell& cell) const {
    const Cell& last = bounds_.last;
    const Cell doubled = square_orientation(orientation).of(2 * cell - last) + last;
    return {doubled.x / 2, doubled.y / 2};
  }

  [[nodiscard]] std::vector<Cell> orbit_of(const Cell& cell) const {
    std::vector<Cell> orbit;
    for (int i = 0; i < 8; ++i) {
      if (box_.has(i)) orbit.push_back(turned(i, cell));
    }
    std::ranges::sort(orbit);
    orbit.erase(std::unique(orbit.begin(), orbit.end()), orbit.end());
    return orbit;
  }

  int& variable_in(const Cell& cell, int time) {
    return variables_[(cell.y * box_.width + cell.x) * layout_.period + time];
  }

  int variable_at(const Cell& cell, int time) {
    if (time >= layout_.period) return variable_at(cell - move_, time - layout_.period);
    return bounds_.contains(cell) ? variable_in(cell, time) : layout_.size;
  }

  void add_constraint(const Cell& cell, int time) {
    std::array<int, BoxLayout::slot_count> slots{};
    for (int bit = 0; bit < 9; ++bit)
      slots[bit] = variable_at(cell + Cell{1 - bit % 3, 1 - bit / 3}, time);
    slots.back() = variable_at(cell, time + 1);
    const int first = std::ranges::min(slots);
    if (first == layout_.size) return;
    const auto constraint = static_cast<std::uint32_t>(layout_.slots.size());
    std::uint32_t descriptor = time % time_step() * BoxLayout::descriptor_count;
    std::uint32_t weight = 1;
    for (const int variable : slots) {
      if (variable == layout_.size) {
        descriptor += weight * BoxLayout::dead;
      } else {
        // Near an axis, one variable can fill several slots.
        BoxLayout::Use& use = *std::ranges::find_if(layout_.uses[variable], [&](const auto& each) {
          return each.weight == 0 || each.constraint == constraint;
        });
        use = {constraint, use.weight + weight};
        layout_.frontiers[variable] = std::min(layout_.frontiers[variable], first);
      }
      weight *= 3;
    }
    layout_.slots.push_back(slots);
    layout_.descriptors.push_back(descriptor);
  }

  /// Whether an orientation turns each solution into another.
  [[nodiscard]] bool maps_space_to_itself(int number) const {
    const Orientation orientation = square_orientation(number);
    if ((number > 0 && box_.has(number)) || (number >= 4 && box_.width != box_.height) ||
        orientation.of(move_) != move_ ||
        !RuleDefinition::of(stepper_.rule()).is_symmetric_under(orientation))
      return false;
    const Cell off_all_axes{-1, -2};
    return std::ranges::all_of(orbit_of(off_all_axes), [&](const Cell& cell) {
      return orbit_of(turned(number, cell)) == orbit_of(turned(number, off_all_axes));
    });
  }

  std::uint8_t add_image(const auto& source_of) {
    BoxLayout::Image& image = layout_.images.emplace_back();
    const int period = layout_.period;
    image.source.resize(layout_.size);
    image.first_read.assign(layout_.size + 1, layout_.size);
    for (int i = layout_.size - 1; i >= 0; --i) {
      const int source = image.source[i] =
          source_of(layout_.cells_of(i).front(), layout_.phases[i]);
      // A delay reads other phases of the same cell.
      image.first_read[i] =
          std::min(image.first_read[i + 1], std::min(i, source) / period * period);
    }
    return static_cast<std::uint8_t>(layout_.images.size() - 1);
  }

  void require_difference(const auto& source_of) {
    layout_.comparisons.push_back({.image = add_image(source_of), .must_differ = true});
  }

  /// The pattern must differ from a copy in which the chosen cells are dead.
  void require_live(const auto& is_chosen) {
    require_difference([&](const Cell& cell, int time) {
      const int variable = variable_at(cell, time);
      const auto chooses = [&](const Cell& twin) { return is_chosen(twin, time); };
      return std::ranges::any_of(layout_.cells_of(variable), chooses) ? layout_.size : variable;
    });
  }

  BoxLayout& layout_;
  Cell move_;
  SymmetricBox box_;
  Box bounds_;
  Stepper stepper_;
  Cell toward_start_{};
  std::vector<int> variables_;  // of each cell and phase
};

}  // namespace

BoxLayout::BoxLayout(const OscillatorQuery& query, const SymmetricBox& box, const Rule& rule)
    : period(query.period) {
  BoxLayoutBuilder builder{*this, query.move, box, rule};
  builder.add_variables();
  builder.add_constraints();
  builder.rule_out_lower_periods();
  builder.break_symmetries();
}

}  // namespace lifelab
