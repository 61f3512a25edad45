#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "analysis/objects/naming.hpp"
#include "format/soup.hpp"
#include "search/space.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using BoxCodes = std::set<std::string>;

/// The apgcodes of all the finds, or of the first ones.
BoxCodes search_box(const OscillatorQuery& query, const SearchOptions& options,
                    std::int64_t budget = 10'000,
                    std::int64_t bound = std::numeric_limits<std::int64_t>::max()) {
  const auto space = oscillator_space(query, options);
  const auto explorer = space->explorer();
  const Namer namer{options.rule};
  BoxCodes codes;
  for (std::vector<Task> tasks{{}}; !tasks.empty() && (options.all || codes.empty());) {
    Exploration exploration{.budget = budget, .population_bound = bound};
    explorer->explore(tasks.back(), exploration);
    tasks.pop_back();
    tasks.insert(tasks.end(), exploration.rest.rbegin(), exploration.rest.rend());
    for (const Cells& found : exploration.found) {
      const Orbit orbit = find_orbit(found, namer.stepper(), false, query.period).value();
      EXPECT_EQ(orbit.period(), query.period);
      EXPECT_EQ(orbit.shift, query.move);
      codes.insert(namer.apgcode(orbit));
    }
  }
  return codes;
}

/// Runs every pattern in the box, and keeps those that recur before they leave it.
std::vector<Orbit> periodic_in_box(int width, int height, const Rule& rule) {
  const Stepper stepper{rule};
  const Box box{{}, {width - 1, height - 1}};
  std::vector<Orbit> orbits;
  for (unsigned bits = 1; bits >> width * height == 0; ++bits) {
    Cells start;
    for (int i = 0; i < width * height; ++i) {
      if ((bits >> i & 1) != 0) start.push_back({{i % width, i / width}});
    }
    Cells cells = start;
    for (int time = 1; time <= 8; ++time) {
      cells = stepper.next(cells, time % 2 == 0);
      if (cells.empty()) break;
      if (cells.size() == start.size() && (time % 2 == 0 || !stepper.blinks()) &&
          moved(cells, start.front() - cells.front()) == start) {
        orbits.push_back(find_orbit(start, stepper, false, time).value());
        break;
      }
      if (const Box bounds = box_of(cells);
          !box.contains(bounds.first) || !box.contains(bounds.last))
        break;
    }
  }
  return orbits;
}

/// Whether the maps that make a symmetric soup leave the cells alone, once they are centred.
bool has_soup_symmetry(const Cells& cells, const SoupSymmetry& symmetry) {
  return std::ranges::any_of(std::array{false, true}, [&](bool turns) {
    std::set<Cell> centred;
    const auto [first, last] = box_of(cells);
    const Cell half{(last.x - first.x + 1) / 2, (last.y - first.y + 1) / 2};
    for (const Cell& cell : cells) {
      centred.insert(turns ? Cell{last.y - cell.y - half.y, cell.x - first.x - half.x}
                           : cell - first - half);
    }
    for (const SoupSymmetry::Map* map : symmetry.maps) {
      for (const auto& [x, y] : centred) {
        if (map != nullptr && !centred.contains({map->xx * x + map->xy * y + map->dx,
                                                 map->yx * x + map->yy * y + map->dy}))
          return false;
      }
    }
    return true;
  });
}

/// Rules in which many small patterns oscillate or move, besides the usual ones.
Rule lively_rule(Dice& dice) {
  if (dice.one_in(2)) return dice.rule();
  std::bitset<512> table;
  const int orientations = dice.pick({1, 2, 4, 4});
  for (unsigned block = 3; block < 512; ++block) {
    // No birth at the far corner of a pattern, which would make every one grow.
    if (std::popcount(block) < 2 || !dice.one_in(orientations * orientations + 2)) continue;
    for (unsigned i = 0, image = block; i < 4; ++i) {
      if (i % (4 / orientations) == 0) table.set(image);
      if (orientations == 4) table.set(Orientation{{-1, 0}, {0, 1}}.of_block(image));
      image = Orientation{{0, 1}, {-1, 0}}.of_block(image);
    }
  }
  return Rule::from_table(table);
}

void expect_all_of(const std::vector<Orbit>& orbits, const OscillatorQuery& query, const Rule& rule,
                   Dice& dice) {
  SCOPED_TRACE(fmt::format("{} p{} {}x{} move {},{} {}", rule.to_string(), query.period,
                           query.width, query.height, query.move.x, query.move.y, query.symmetry));
  const Namer namer{rule};
  const std::int64_t bound = dice.between(2, 8);
  BoxCodes expected;
  BoxCodes small;
  for (const Orbit& orbit : orbits) {
    if (orbit.period() != query.period || orbit.shift != query.move ||
        !has_soup_symmetry(orbit.phases.front(), symmetry_named(query.symmetry)))
      continue;
    const std::string code = *expected.insert(namer.apgcode(orbit)).first;
    for (const Cells& phase : orbit.phases) {
      if (std::ssize(phase) < bound) small.insert(code);
    }
  }
  const auto budget = dice.pick<std::int64_t>({0, 5, 100, 1'000'000});
  EXPECT_EQ(search_box(query, {.rule = rule, .all = true}, budget), expected);
  EXPECT_EQ(search_box(query, {.rule = rule, .all = true}, budget, bound), small);
  EXPECT_EQ(search_box(query, {.rule = rule}, budget).empty(), expected.empty());
}

TEST(BoxSearch, AgreesWithBruteForce) {
  for_all(40, [](Dice& dice) {
    const Rule rule = lively_rule(dice);
    auto [width, height] = dice.pick<std::pair<int, int>>({{3, 3}, {3, 4}, {2, 6}, {1, 9}, {2, 5}});
    if (dice.one_in(20)) std::tie(width, height) = dice.pick<std::pair<int, int>>({{4, 4}, {3, 5}});
    if (dice.one_in(2)) std::swap(width, height);
    const std::vector<Orbit> orbits = periodic_in_box(width, height, rule);
    std::map<std::pair<int, Cell>, const Orbit*> kinds{{{4, {}}, nullptr}, {{4, {0, 2}}, nullptr}};
    for (const Orbit& orbit : orbits) kinds[{orbit.period(), orbit.shift}] = &orbit;
    for (const auto& [kind, example] : kinds) {
      OscillatorQuery query{kind.first, width, height, kind.second};
      expect_all_of(orbits, query, rule, dice);
      if (!RuleDefinition::of(rule).is_symmetric_under({{0, 1}, {1, 0}}) || example == nullptr)
        continue;
      const Namer namer{rule};
      for (const SoupSymmetry& symmetry : all_symmetries().subspan(1, 15)) {
        query.symmetry = symmetry.name;
        const bool is_straight = symmetry.name[1] == '8' || query.symmetry.starts_with("C4") ||
                                 query.symmetry.find('+') != std::string::npos;
        if ((!is_straight || namer.orientations().size() == 8) &&
            has_soup_symmetry(example->phases.front(), symmetry))
          expect_all_of(orbits, query, rule, dice);
      }
    }
  });
}

TEST(BoxSearch, KnowsLife) {
  const auto all = [](const OscillatorQuery& query) { return search_box(query, {.all = true}); };
  EXPECT_EQ(all({3, 6, 6}), BoxCodes{});
  EXPECT_EQ(all({4, 6, 6}), BoxCodes{"xp4_37bkic"});
  EXPECT_EQ(all({4, 4, 4, {-1, 1}}), BoxCodes{"xq4_153"});
  EXPECT_EQ(all({4, 3, 3, {-1, 1}}), BoxCodes{});
  EXPECT_EQ(all({4, 6, 5, {2, 0}}), BoxCodes{"xq4_6frc"});
  EXPECT_EQ(all({8, 5, 5, {2, 2}}), BoxCodes{});  // the glider has a lower period
  EXPECT_EQ(all({5, 9, 8, {}, "d8_4"}), BoxCodes{"xp5_idiidiz01w1"});
  EXPECT_EQ(all({2, 5, 1, {}, "C2_4"}), BoxCodes{});
}

// These are large enough for the cache of frontiers to matter. rlifesrc gives the same counts.
TEST(BoxSearch, CountsInLargerBoxes) {
  EXPECT_EQ(search_box({1, 6, 6}, {.all = true}).size(), 332);
  EXPECT_EQ(search_box({2, 4, 11}, {.all = true}).size(), 1628);
  EXPECT_EQ(search_box({2, 8, 8, {}, "D2_x"}, {.all = true}).size(), 535);
  EXPECT_EQ(search_box({4, 7, 7, {1, 1}}, {.all = true}).size(), 6);
  EXPECT_EQ(search_box({3, 8, 8, {0, 1}}, {.rule = Rule{"B34/S34"}, .all = true}).size(), 7);
  EXPECT_EQ(search_box({2, 6, 6, {0, 1}}, {.rule = Rule{"B017/S01"}, .all = true}).size(), 1);
  EXPECT_EQ(search_box({2, 6, 6, {1, 1}}, {.rule = Rule{"B0235/S234"}, .all = true}).size(), 1);
}

TEST(BoxSearch, CachesOnlyWhatThePopulationBoundAllows) {
  // Without a budget no subtree is finished within one call, so nothing is cached.
  EXPECT_EQ(search_box({2, 4, 11}, {.all = true}, 1'000'000, 13),
            search_box({2, 4, 11}, {.all = true}, 0, 13));
}

TEST(BoxSearch, TriesSmallerBoxesFirst) {
  std::string sizes;
  for (const OscillatorQuery& query : growing_boxes({3, 50, 8, {}, "C2_4"}, {}))
    sizes += fmt::format("{}x{} ", query.width, query.height);
  EXPECT_EQ(sizes, "5x5 7x7 8x8 12x8 50x8 ");
}

TEST(BoxSearch, RefusesWhatItCannotSearch) {
  const auto refusal = [](const OscillatorQuery& query, const SearchOptions& options = {}) {
    return error_of([&] { oscillator_space(query, options); });
  };
  EXPECT_THAT(refusal({0, 5, 5}), HasSubstr("from 1 to 255, not 0"));
  EXPECT_THAT(refusal({2, 5, 1 << 30}), HasSubstr("sides of the box"));
  EXPECT_THAT(refusal({100, 60, 60}), HasSubstr("up to 2621 cells"));
  EXPECT_THAT(refusal({2, 5, 5, {3, 0}}), HasSubstr("faster"));
  EXPECT_THAT(refusal({2, 5, 5, {}, "8x32"}), HasSubstr("choose from C1 C2_1"));
  EXPECT_THAT(refusal({4, 5, 5, {1, 1}, "D2_+1"}), HasSubstr("does not have D2_+1 symmetry"));
  EXPECT_THAT(refusal({2, 5, 5, {}, "C4_1"}, {.rule = Rule{"B2/S34H"}}), HasSubstr("the rule"));
  EXPECT_THAT(refusal({3, 5, 5}, {.rule = Rule{"B0/S"}}), HasSubstr("must be even"));
  EXPECT_THAT(refusal({2, 5, 5}, {.rule = Rule{"345/2/4"}}), HasSubstr("two-state"));
  EXPECT_THAT(refusal({30, 60, 60}, {.memory = 1 << 20}), HasSubstr("68 cells would fit"));

  const auto space = oscillator_space({2, 3, 3}, {});
  for (const Task& task : {Task{1}, Task{0, 1}, Task{0, 65535, 0}, Task{0, 0, 36}}) {
    Exploration exploration;
    EXPECT_THROW(space->explorer()->explore(task, exploration), Error);
  }
}

}  // namespace
}  // namespace lifelab::test
