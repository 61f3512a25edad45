// Lays collisions out in rows, and moves each along until no escaping spaceship can hit anything.
#include <cmath>
#include <limits>

#include <lifelab/collisions.hpp>
#include <lifelab/picture.hpp>

#include "construction/past.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr std::size_t most_on_sheet = 1000;
constexpr std::size_t longest_sheet_line = 24;
constexpr int sheet_gap = 12;
constexpr int history_mark = 4;

/// Where some of a collision's cells are during an interval.
struct Occupancy {
  Track track;
  double from;
  double until;
};

/// A labelled collision. Until it settles, it stays between (0, 0) and `size`.
struct SheetEntry {
  Cells cells;
  Cell size;
  std::vector<Occupancy> occupied;
};

/// The rule of the sheet, and a state of it that has no effect on neighbors; 0 if there is none.
std::pair<Rule, int> labelling_for(const Rule& rule) {
  if (RuleDefinition::of(rule).has_dying_states()) return {rule, 2};
  const auto history = rule.annotated("History");
  return {history.value_or(rule), history ? history_mark : 0};
}

/// The number, and below it a line for each kind of object.
World sheet_label(std::size_t number, std::string_view result) {
  std::string text = std::to_string(number);
  for (const std::string_view kind : split(result, '+'))
    text.append("\n").append(trim(kind).substr(0, longest_sheet_line));
  return lettering(text);
}

std::optional<SheetEntry> sheet_entry(const Collision& collision, const World& label, int ink) {
  if (!collision.lifespan) return std::nullopt;
  const std::int64_t end = *collision.lifespan + 8;  // ships that touch at first are then apart
  const Rule& rule = collision.world.rule();
  const Window start = *collision.world.bounds();
  const World world = collision.world.moved(-start.x, -start.y);
  Simulation simulation{world, {.threads = 1}};
  Cells corners;
  for (std::int64_t time = 0; time <= end; ++time) {
    poll_control();
    if (time != 0) simulation.advance(1);
    if (const auto now = simulation.bounds()) {
      corners.push_back({{now->x.to_int64(), now->y.to_int64()}});
      corners.push_back({corners.back() + Cell{now->width.to_int64(), now->height.to_int64()}});
    }
  }
  // The label is above the reaction, unless that is far away and the label can be inside it.
  const Box text = box_of(list_cells(label)).widened(2 * rule.range());
  const std::int64_t top = box_of(in_order(corners)).first.y;
  const Cell above{0, (ink == history_mark ? std::max<std::int64_t>(top, -32) : top) - text.last.y};
  corners.insert(corners.end(), {{above}, {above + text.last}});
  const Box whole = box_of(in_order(std::move(corners)));
  const Cell shift = -1 * whole.first;
  SheetEntry entry{moved(list_cells(world), shift), whole.last + shift, {}};
  for (const Cell& dot : ink != 0 ? label : World{})
    entry.cells.push_back({dot + above + shift, ink});

  const auto settled = static_cast<double>(end);
  const Orbit area{.phases = {{{{0, 0}}, {entry.size}}}, .shift = {}};
  entry.occupied.push_back({Track{area}, 0, settled + rule.states()});  // dying labels fade
  std::int64_t loose = 0;
  const Constellation ash = constellation_of(simulation.world(), {}, &loose);
  for (const Body& body : ash.bodies()) {
    entry.occupied.push_back(
        {body.track.moved(shift, end), settled, std::numeric_limits<double>::infinity()});
  }
  return loose == 0 ? std::optional{std::move(entry)} : std::nullopt;
}

class SheetLayout {
 public:
  SheetLayout(std::int64_t width, int reach) : width_(width), reach_(reach) {}

  Cell place(const SheetEntry& entry) {
    while ((next_.x != 0 && next_.x + entry.size.x > width_) || !is_clear(entry)) {
      poll_control();
      next_.x += sheet_gap / 2;
      if (next_.x + entry.size.x <= width_) continue;
      if (bottom_ <= next_.y) width_ += sheet_gap;  // vertical ships may block every column
      next_ = {0, std::max(bottom_, next_.y) + sheet_gap};
    }
    const Cell corner = next_;
    for (const auto& [track, from, until] : entry.occupied)
      occupied_.push_back({track.moved(corner), from, until});
    bottom_ = std::max(bottom_, corner.y + entry.size.y);
    next_.x += entry.size.x + sheet_gap;
    return corner;
  }

 private:
  [[nodiscard]] bool is_clear(const SheetEntry& entry) const {
    for (const Occupancy& own : entry.occupied) {
      const Track track = own.track.moved(next_);
      const auto clashes = [&](const Occupancy& other) {
        const auto near = encounter(track, other.track, reach_);
        return near && std::max({near->begin, own.from, other.from}) <=
                           std::min({near->end, own.until, other.until});
      };
      if (std::any_of(occupied_.rbegin(), occupied_.rend(), clashes)) return false;
    }
    return true;
  }

  std::int64_t width_;
  int reach_;
  Cell next_;
  std::int64_t bottom_ = 0;
  std::vector<Occupancy> occupied_;
};

World lay_out_sheet(std::span<const Collision> collisions, const Control& control) {
  const Rule& plain = collisions.front().world.rule();
  const auto [rule, ink] = labelling_for(plain);
  std::vector<std::optional<SheetEntry>> entries;
  double area = 0;
  for (const Collision& collision : collisions) {
    if (collision.world.empty() || collision.world.rule() != plain)
      throw Error("the collisions on a sheet must have cells, and all the same rule");
    const World label = sheet_label(entries.size() + 1, collision.result);
    if (const auto& entry = entries.emplace_back(sheet_entry(collision, label, ink)))
      area += static_cast<double>(entry->size.x * entry->size.y);
  }
  SheetLayout layout{std::llround(2 * std::sqrt(area)), reach_of(plain)};
  Cells cells;
  Info info{.name = "Collisions"};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!entries[i]) continue;
    const Cell corner = layout.place(*entries[i]);
    std::ranges::copy(moved(entries[i]->cells, corner), std::back_inserter(cells));
    info.comments.push_back(
        fmt::format("{} at ({}, {}): {}", i + 1, corner.x, corner.y, collisions[i].result));
  }
  if (const std::size_t missing = entries.size() - info.comments.size(); missing != 0)
    control.warn(
        fmt::format("the sheet omits {} of the collisions, whose ash is not known", missing));
  return world_of(in_order(std::move(cells)), World{}.with_rule(rule)).with_info(std::move(info));
}

}  // namespace

World collision_sheet(std::span<const Collision> collisions, const Control& control) {
  if (collisions.size() > most_on_sheet) {
    throw Error(fmt::format("a sheet holds at most {} collisions, not {}; filter them by result",
                            most_on_sheet, collisions.size()));
  }
  if (collisions.empty()) return {};
  return with_control(control, [&] { return lay_out_sheet(collisions, control); });
}

}  // namespace lifelab
