#include "search/ships/ship_space.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr int most_ship_period = 64;

const char* with_ship_symmetry(ShipSymmetry symmetry) {
  constexpr std::array phrases{"", " with odd symmetry", " with even symmetry", " with a gutter"};
  return phrases.at(static_cast<std::size_t>(symmetry));
}

int searched_columns(int width, ShipSymmetry symmetry) {
  if (symmetry == ShipSymmetry::none) return width;
  if (symmetry == ShipSymmetry::even) return width / 2;
  return (width - 1) / 2 + (symmetry == ShipSymmetry::odd ? 1 : 0);
}

/// The rule's even and odd generations, as a ship sees them when it is drawn flying north.
using ShipRules = std::array<RuleTable, 2>;

ShipRules rules_seen_by(const Rule& rule, const Orientation& orientation, int first_generation) {
  ShipRules rules;
  for (int phase = 0; phase < 2; ++phase) {
    const Transition transition{rule, phase != first_generation};
    for (unsigned block = 0; block < 512; ++block)
      rules[phase][block] = transition.next_state(orientation.of_block(block));
  }
  return rules;
}

void check_ship_query(const SpaceshipQuery& query, const Rule& rule) {
  if (query.period < 1 || query.period > most_ship_period)
    throw Error(fmt::format("a spaceship's period must be from 1 to {}", most_ship_period));
  if (query.distance < 1 || query.distance > query.period)
    throw Error("a spaceship's speed must be more than 0, and at most c");
  if (query.period % 2 != 0 && Stepper{rule}.blinks())
    throw Error("the background of this rule blinks, so a period must be even");
  const int least = ship_width(1, *query.symmetry);
  if (*query.width < least)
    throw Error(fmt::format("with this symmetry the width must be at least {}", least));
}

/// The bytes that are left for seen states beside `count` sets of tables and the driver's quarter.
/// Throws `MemoryError` if the tables do not fit.
std::uint64_t spare_ship_memory(const ShipSpace& space, std::size_t count, std::uint64_t memory) {
  const auto bytes = [&](int columns) { return count * RowTables::bytes(columns) / 3 * 4; };
  int fitting = most_ship_columns;
  while (fitting > 1 && bytes(fitting) > memory) --fitting;
  if (space.columns <= fitting) return (memory - std::min(memory, bytes(space.columns))) / 4 * 3;
  const ShipSymmetry symmetry = *space.query.symmetry;
  const std::string need =
      space.columns > most_ship_columns
          ? "are too large"
          : "need " + describe_bytes(static_cast<double>(bytes(space.columns)));
  throw MemoryError(fmt::format(
      "the tables for width {}{} {}; width {} fits in {}", *space.query.width,
      symmetry == ShipSymmetry::none ? " without symmetry" : with_ship_symmetry(symmetry), need,
      ship_width(fitting, symmetry), describe_bytes(static_cast<double>(memory))));
}

}  // namespace

int ship_width(int columns, ShipSymmetry symmetry) {
  if (symmetry == ShipSymmetry::none) return columns;
  if (symmetry == ShipSymmetry::even) return 2 * columns;
  return 2 * columns + (symmetry == ShipSymmetry::odd ? -1 : 1);
}

ShipSpace::ShipSpace(const SpaceshipQuery& ships, const SearchOptions& options)
    : query(ships), columns(searched_columns(*ships.width, *ships.symmetry)) {
  std::vector<ShipRules> rules;  // of each heading
  int directions = 0;
  Orientation turn{{1, 0}, {0, 1}};
  for (const char* name : {"north", "east", "south", "west"}) {
    const Orientation mirrored{-1 * turn.right, turn.down};
    for (int first = 0; first < 2; ++first) {
      const ShipRules seen_rules = rules_seen_by(options.rule, turn, first);
      const ShipRules image = rules_seen_by(options.rule, mirrored, first);
      const bool is_free = query.symmetry == ShipSymmetry::none;
      if (!is_free && image != seen_rules) break;
      if (first == 0) directions_ += (directions++ == 0 ? " flying " : " or ") + std::string{name};
      if (std::ranges::count(rules, seen_rules) + std::ranges::count(rules, image) > 0) continue;
      rules.push_back(seen_rules);
      headings.push_back({turn, first, {}, is_free && image == seen_rules});
    }
    turn = {turn.down, -1 * turn.right};
  }
  if (directions == 0) throw Error("this rule has no mirror symmetry for a symmetric spaceship");
  if (directions == 4) directions_.clear();

  std::vector<RuleTable> distinct;
  for (const ShipRules& both : rules) {
    for (const RuleTable& rule : both) {
      if (std::ranges::count(distinct, rule) == 0) distinct.push_back(rule);
    }
  }
  const std::uint64_t spare = spare_ship_memory(*this, distinct.size(), options.memory);
  for (const RuleTable& rule : distinct)
    tables_.push_back(std::make_unique<RowTables>(rule, columns, *query.symmetry));
  for (std::size_t i = 0; i < 2 * rules.size(); ++i) {
    const auto place = std::ranges::find(distinct, rules[i / 2][i % 2]) - distinct.begin();
    headings[i / 2].tables[i % 2] = tables_[place].get();
  }
  if (!options.all && !options.smallest) seen.emplace(2 * query.period + 1, spare);
}

std::string ShipSpace::description() const {
  // A census calls a ship of period 8 "c/4" too, and this space does not include it.
  return fmt::format("period-{} {}c/{} spaceship{} up to {} cells wide{}", query.period,
                     query.distance == 1 ? "" : std::to_string(query.distance), query.period,
                     directions_, ship_width(columns, *query.symmetry),
                     with_ship_symmetry(*query.symmetry));
}

std::unique_ptr<SearchSpace> spaceship_space(const SpaceshipQuery& query,
                                             const SearchOptions& options) {
  check_ship_query(query, options.rule);
  return std::make_unique<ShipSpace>(query, options);
}

}  // namespace lifelab
