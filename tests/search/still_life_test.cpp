#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <utility>

#include "analysis/objects/naming.hpp"
#include "search/space.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// The sorted codes of all that the space reports, or of its first finds.
std::vector<std::string> still_life_codes(int cells, const Rule& rule, std::int64_t budget,
                                          bool all = true) {
  const auto space = still_life_space(cells, {.rule = rule});
  const auto explorer = space->explorer();
  const Namer namer{rule};
  std::vector<std::string> codes;
  for (std::vector<Task> tasks{{}}; !tasks.empty() && (all || codes.empty());) {
    Exploration exploration{.budget = budget};
    explorer->explore(tasks.back(), exploration);
    tasks.pop_back();
    tasks.insert(tasks.end(), exploration.rest.rbegin(), exploration.rest.rend());
    for (const Cells& found : exploration.found) {
      EXPECT_EQ(std::ssize(found), cells);
      EXPECT_EQ(namer.stepper().next(found, false), found);
      codes.push_back(namer.body_of(found));
    }
  }
  std::ranges::sort(codes);
  return codes;
}

/// Tries each set of cells that is connected by steps of at most two, by Redelmeier's method.
class StillLifeBruteForce {
 public:
  StillLifeBruteForce(int cells, const Rule& rule) : wanted_(cells), namer_(rule) {
    seen_[first] = true;
    extend({first});
  }

  [[nodiscard]] std::vector<std::string> codes() const { return {codes_.begin(), codes_.end()}; }

 private:
  static constexpr int side = 32;
  static constexpr int first = 2 * side + side / 2;

  void extend(std::vector<int> untried) {
    while (!untried.empty()) {
      const int cell = untried.back();
      untried.pop_back();
      places_.push_back(cell);
      toggle(cell);
      if (std::ssize(places_) < wanted_) {
        std::vector<int> more = untried;
        for (int i = 0; i < 25; ++i) {
          const int near = cell + (i / 5 - 2) * side + i % 5 - 2;
          if (near > first && !std::exchange(seen_[near], true)) more.push_back(near);
        }
        extend(more);
        for (std::size_t i = untried.size(); i < more.size(); ++i) seen_[more[i]] = false;
      } else if (is_stable()) {
        record();
      }
      toggle(cell);
      places_.pop_back();
    }
  }

  void toggle(int cell) {
    for (int i = 0; i < 9; ++i) blocks_[cell + (i / 3 - 1) * side + i % 3 - 1] ^= 1U << i;
  }

  [[nodiscard]] bool is_stable() const {
    for (const int cell : places_) {
      for (int i = 0; i < 9; ++i) {
        const unsigned block = blocks_[cell + (i / 3 - 1) * side + i % 3 - 1];
        if (namer_.stepper().rule().next_state(block) != ((block & block_centre) != 0))
          return false;
      }
    }
    return true;
  }

  void record() {
    Cells cells;
    for (const int place : places_) cells.push_back({{place % side, place / side}});
    cells = in_order(cells);
    if (!splits(cells)) codes_.insert(namer_.body_of(cells));
  }

  /// Whether the cells fall into two or more stable parts that do not touch.
  [[nodiscard]] bool splits(const Cells& cells) const {
    const Stepper& stepper = namer_.stepper();
    for (unsigned chosen = 1; chosen + 1 < 1U << cells.size(); chosen += 2) {
      Cells part;
      Cells rest;
      for (std::size_t i = 0; i < cells.size(); ++i)
        ((chosen >> i & 1) != 0 ? part : rest).push_back(cells[i]);
      if (!stepper.touch(part, rest) && stepper.next(part, false) == part &&
          (stepper.next(rest, false) == rest || splits(rest)))
        return true;
    }
    return false;
  }

  int wanted_;
  Namer namer_;
  std::vector<int> places_;
  std::array<unsigned, std::size_t{side} * side> blocks_{};
  std::array<bool, std::size_t{side} * side> seen_{};
  std::set<std::string> codes_;
};

/// Births are rare and survivals common, or few rules would have small still lifes.
Rule rule_with_still_lifes(Dice& dice) {
  const int kind = static_cast<int>(dice.between(0, 4));
  if (kind < 3) {
    const int most = std::array{8, 6, 4}[kind];
    std::string births = "B";
    std::string survivals = "/S";
    for (int count = 0; count <= most; ++count) {
      if (count > 0 && dice.one_in(count == 1 ? 20 : 3)) births += std::to_string(count);
      if (!dice.one_in(5)) survivals += std::to_string(count);
    }
    return Rule{births + survivals + std::array{"", "H", "V"}[kind]};
  }
  const Namer square{Rule{}};
  std::bitset<512> table;
  for (unsigned block = 1; block < 512; ++block) {
    const bool lives = (block & block_centre) != 0 ? !dice.one_in(5)
                                                   : !std::has_single_bit(block) && dice.one_in(6);
    for (const Orientation& each : square.orientations())
      table[kind == 3 ? each.of_block(block) : block] = lives;
  }
  return Rule::from_table(table);
}

TEST(StillLifeSpace, CountsThoseOfLife) {
  std::vector<std::size_t> counts;
  for (int cells = 1; cells <= 12; ++cells)
    counts.push_back(still_life_codes(cells, {}, 5000).size());
  EXPECT_THAT(counts, ElementsAre(0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121));
}

TEST(StillLifeSpace, GivesTheSameHoweverTasksAreSplit) {
  EXPECT_EQ(still_life_codes(10, {}, 0), still_life_codes(10, {}, 1 << 30));
}

TEST(StillLifeSpace, AgreesWithBruteForce) {
  std::size_t total = 0;
  for_all(20, [&](Dice& dice) {
    const Rule rule = rule_with_still_lifes(dice);
    const int cells = dice.pick({2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5});
    const auto codes = still_life_codes(cells, rule, dice.pick({0, 10, 1000}));
    EXPECT_EQ(codes, StillLifeBruteForce(cells, rule).codes()) << rule << ", " << cells << " cells";
    total += codes.size();
  });
  EXPECT_GT(total, 100U);
}

TEST(StillLifeSpace, FindsALargeOne) {
  EXPECT_FALSE(still_life_codes(30, {}, 1000, false).empty());
}

TEST(StillLifeSpace, FindsNoneWhereNoCellCanBeFirst) {
  for (const char* rule : {"B1/S012345678", "B13/S012V", "B3/S5678"})
    EXPECT_THAT(still_life_codes(200, Rule{rule}, 1000), IsEmpty());
}

TEST(StillLifeSpace, RefusesWhatItCannotSearch) {
  EXPECT_THAT(error_of([] { still_life_space(0, {}); }), HasSubstr("from 1 to 200 cells, not 0"));
  EXPECT_THAT(error_of([] { still_life_space(201, {}); }), HasSubstr("not 201"));
  EXPECT_THAT(error_of([] { still_life_space(4, {.rule = Rule{"B03/S23"}}); }), HasSubstr("B0"));
  EXPECT_THAT(error_of([] { still_life_space(4, {.rule = Rule{"B2/S/3"}}); }),
              HasSubstr("two-state"));
}

TEST(StillLifeSpace, RefusesADamagedTask) {
  const auto space = still_life_space(8, {});
  for (const Task& task : {Task{999}, Task{0, 999}, Task{0, 999, 0}, Task(500, 0)}) {
    Exploration exploration{.budget = 1000};
    EXPECT_THAT(error_of([&] { space->explorer()->explore(task, exploration); }),
                HasSubstr("not part of this search"));
  }
}

}  // namespace
}  // namespace lifelab::test
