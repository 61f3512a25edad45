#include "render/raster/count_classes.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/range/range_counts.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {

CountClasses::CountClasses(const RangeRule& rule) {
  const auto [least, most] = rule.possible_counts();
  std::set<int> starts{least, 0, 1, most + 1};
  int fewest = most + 1;  // the lowest count for survival or birth
  for (const CountSet* counts : {&rule.births, &rule.survivals}) {
    for (const auto& [first, last] : *counts) {
      starts.insert({first, last + 1});
      fewest = std::min(fewest, first);
    }
  }
  const auto class_of = [&](int count) {
    if (count == 0) return none;
    if (has_count(rule.births, count)) return birth;
    if (has_count(rule.survivals, count)) return survival;
    return count < fewest ? too_few : other;
  };
  for (const int start : starts) {
    if (!bands_.empty()) bands_.back().counts.last = start - 1;
    if (start <= most && (bands_.empty() || bands_.back().number != class_of(start)))
      bands_.push_back({{start, most}, class_of(start)});
  }
}

std::string CountClasses::label(int number) const {
  constexpr int most_listed = 3;
  std::string text;
  for (int listed = 0; const auto& [counts, own] : bands_) {
    if (own != number) continue;
    if (listed++ == most_listed) {
      text += " ...";
      break;
    }
    text += fmt::format("{}{}", text.empty() ? "" : ", ", counts.first);
    if (counts.last != counts.first)
      text += fmt::format("{}{}", counts.first < 0 ? " to " : "-", counts.last);
  }
  if (text.empty() || (number != survival && number != birth)) return text;
  return text + (number == birth ? " birth" : " survival");
}

StateTree CountClasses::of_cells(const World& world, const Window& window) const {
  StateTreeBuilder builder;
  Offset origin;
  for_each_count_tile(within_range_of(world, window), [&](const CountTile& tile) {
    StateBytes classes;
    auto band = bands_.begin();  // adjacent cells tend to be in the same band
    for (std::size_t i = 0; i < classes.size(); ++i) {
      const int count = tile.counts[i];
      if (count < band->counts.first || count > band->counts.last)
        band = std::ranges::partition_point(
            bands_, [&](const Band& each) { return each.counts.last < count; });
      classes[i] = static_cast<std::uint8_t>(band->number);
    }
    builder.add_leaf(tile.place.x, tile.place.y, StateLeaf::of(classes));
    origin = tile.origin;
  });
  return builder.finish().moved(origin.dx, origin.dy);
}

}  // namespace lifelab
