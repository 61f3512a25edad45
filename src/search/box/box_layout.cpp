#include "search/box/box_layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <tuple>

#include "analysis/objects/cells.hpp"

namespace lifelab {
namespace {

class BoxLayoutBuilder {
 public:
  BoxLayoutBuilder(BoxLayout& layout, const Cell& move, const SymmetricBox& box, const Rule& rule)
      : layout_(layout), move_(move), box_(box), rule_(rule), stepper_(rule) {}

  /// Orders the cells from a corner: by diagonals, and in a long box then by its short rows. An
  /// edge forbids births outside it, so guesses near two edges fail soonest. A ship's front is
  /// first.
  void add_variables() {
    const int across = box_.has(1) ? (box_.width + 1) / 2 : box_.width;
    const int down = box_.has(2) ? (box_.height + 1) / 2 : box_.height;
    const bool by_columns =
        across > down || (across == down && std::abs(move_.x) > std::abs(move_.y));
    const int breadth = std::min(across, down);
    const int diagonals = std::max(across, down) <= breadth + 2 ? across + down : breadth;
    toward_start_ = {move_.x > 0 ? 1 : -1, move_.y > 0 ? 1 : -1};
    const auto rank = [&](const Cell& cell) {
      auto [along, row] = from_start(cell);
      if (by_columns) std::swap(along, row);
      return std::tuple{std::min<std::int64_t>(along + row, diagonals), row, along};
    };
    std::vector<Cell> cells;
    for (int i = 0; i < box_.width * box_.height; ++i)
      cells.push_back({i % box_.width, i / box_.width});
    std::ranges::sort(cells, {}, rank);
    firsts_.assign(cells.size(), -1);
    for (const Cell& cell : cells) {
      if (first_of(cell) >= 0) continue;
      for (const Cell& twin : layout_.orbits.emplace_back(orbit_of(cell)))
        first_of(twin) = layout_.size;
      layout_.size += layout_.period;
    }
    for (int i = 0; i <= layout_.size; ++i)
      layout_.phases.push_back(static_cast<std::uint8_t>(i % layout_.period));
    layout_.reflections_end = std::min(layout_.size / 2, breadth * breadth * layout_.period);
  }

  void add_constraints() {
    layout_.uses.resize(layout_.size);
    layout_.frontiers.assign(layout_.size + 1, layout_.size);
    const Box region = Box{{}, {box_.width - 1, box_.height - 1}}.widened(
        std::max<std::int64_t>({1, std::abs(move_.x), std::abs(move_.y)}));
    for (Cell cell = region.first; cell.y <= region.last.y; ++cell.y) {
      for (cell.x = region.first.x; cell.x <= region.last.x; ++cell.x) {
        if (cell != orbit_of(cell).front()) continue;
        for (int time = 0; time < layout_.period; ++time) add_constraint(cell, time);
      }
    }
    for (int i = layout_.size; i > 0; --i)
      layout_.frontiers[i - 1] = std::min(layout_.frontiers[i - 1], layout_.frontiers[i]);
  }

  /// A pattern must differ from itself at each lower period, moved back by its share of the move.
  void rule_out_lower_periods() {
    const int period = layout_.period;
    const auto common = static_cast<int>(std::gcd(period, std::gcd(move_.x, move_.y)));
    for (int share = 2; move_ != Cell{} && share <= common; ++share) {
      if (common % share != 0 || period / share % time_step() != 0) continue;
      const Cell step{move_.x / share, move_.y / share};
      compare_with({.must_differ = true}, [&](const Cell& cell, int time) {
        return variable_at(cell + step, time + period / share);
      });
    }
    compare_with({.must_differ = true}, [&](const Cell&, int) { return layout_.size; });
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
    if (can_slide({x, 0})) require_live([&](const Cell& cell) { return from_start(cell).x == 0; });
    if (can_slide({0, y}) || can_slide({x, y}))
      require_live([&](const Cell& cell) { return from_start(cell).y == 0; });
    for (int i = 0; i < 8; ++i) {
      if (!maps_space_to_itself(i)) continue;
      const auto source = [&](const Cell& cell, int time) {
        return variable_at(turned(i, cell), time);
      };
      const std::uint8_t image = add_image(source);
      // A ship's later phase may stick out of the box.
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
    const Cell last{box_.width - 1, box_.height - 1};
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

  int& first_of(const Cell& cell) { return firsts_[cell.y * box_.width + cell.x]; }

  int variable_at(const Cell& cell, int time) {
    if (time >= layout_.period) return variable_at(cell - move_, time - layout_.period);
    const bool is_inside = Box{{}, {box_.width - 1, box_.height - 1}}.contains(cell);
    return is_inside ? first_of(cell) + time : layout_.size;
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

  /// Whether an orientation turns each solution into another, and not as an earlier one does.
  bool maps_space_to_itself(int number) {
    const Orientation orientation = square_orientation(number);
    if ((number >= 4 && box_.width != box_.height) || orientation.of(move_) != move_ ||
        !RuleDefinition::of(rule_).is_symmetric_under(orientation))
      return false;
    const auto agrees_with = [&](int other) {
      return std::ranges::all_of(layout_.orbits, [&](const std::vector<Cell>& orbit) {
        const int first = first_of(turned(other, orbit.front()));
        return std::ranges::all_of(
            orbit, [&](const Cell& cell) { return first_of(turned(number, cell)) == first; });
      });
    };
    for (int earlier = 0; earlier < number; ++earlier) {
      if (agrees_with(earlier)) return false;
    }
    return agrees_with(number);
  }

  std::uint8_t add_image(const auto& source_of) {
    BoxLayout::Image& image = layout_.images.emplace_back();
    const int period = layout_.period;
    image.source.resize(layout_.size);
    image.first_read.assign(layout_.size + 1, layout_.size);
    for (int i = layout_.size - 1; i >= 0; --i) {
      const int source = image.source[i] =
          source_of(layout_.orbits[i / period].front(), i % period);
      image.first_read[i] =
          std::min(image.first_read[i + 1], std::min(i, source) / period * period);
    }
    return static_cast<std::uint8_t>(layout_.images.size() - 1);
  }

  void compare_with(BoxLayout::Comparison comparison, const auto& source_of) {
    comparison.image = add_image(source_of);
    layout_.comparisons.push_back(comparison);
  }

  /// The pattern must differ from a copy in which the chosen cells are dead.
  void require_live(const auto& is_chosen) {
    compare_with({.must_differ = true}, [&](const Cell& cell, int time) {
      return std::ranges::any_of(orbit_of(cell), is_chosen) ? layout_.size
                                                            : variable_at(cell, time);
    });
  }

  BoxLayout& layout_;
  Cell move_;
  SymmetricBox box_;
  Rule rule_;
  Stepper stepper_;
  Cell toward_start_{};
  std::vector<int> firsts_;  // each cell's variable in phase 0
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
