#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "search/box/box_explorer.hpp"
#include "support/pages.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr int longest_box_side = 255;
constexpr int longest_box_period = 255;
/// Of cells times phases. A layout takes about 200 bytes for each, and a thread 60 more.
constexpr int most_box_variables = 1 << 18;
constexpr std::uint64_t box_bytes_per_variable = 256;

struct BoxSymmetry {
  enum Parity { any, odd, even };

  std::string_view name;
  unsigned group;  // as in `SymmetricBox`
  Parity width = any;
  Parity height = any;
};

const BoxSymmetry& box_symmetry_named(std::string_view name) {
  using enum BoxSymmetry::Parity;
  static constexpr std::array<BoxSymmetry, 16> symmetries{{
      {"C1", 0x01},
      {"C2_1", 0x09, odd, odd},
      {"C2_2", 0x09, odd, even},
      {"C2_4", 0x09, even, even},
      {"C4_1", 0x69, odd, odd},
      {"C4_4", 0x69, even, even},
      {"D2_+1", 0x03, odd},
      {"D2_+2", 0x03, even},
      {"D2_x", 0x11},
      {"D4_+1", 0x0F, odd, odd},
      {"D4_+2", 0x0F, odd, even},
      {"D4_+4", 0x0F, even, even},
      {"D4_x1", 0x99, odd, odd},
      {"D4_x4", 0x99, even, even},
      {"D8_1", 0xFF, odd, odd},
      {"D8_4", 0xFF, even, even},
  }};
  std::string names;
  for (const BoxSymmetry& symmetry : symmetries) {
    if (to_lower(symmetry.name) == to_lower(name)) return symmetry;
    names += fmt::format(" {}", symmetry.name);
  }
  throw Error(fmt::format("{} is not a symmetry of a box; choose from{}", quote(name), names));
}

/// A quarter turn swaps the sides, the two straight mirrors, and the two diagonal ones.
SymmetricBox quarter_turned(const SymmetricBox& box) {
  const unsigned group = box.group;
  return {
      box.height, box.width,
      (group & 0x69) | (group & 2) << 1 | (group & 4) >> 1 | (group & 0x10) << 3 | group >> 7 << 4};
}

SymmetricBox largest_box(const BoxSymmetry& symmetry, int width, int height) {
  if (symmetry.group > 0x0F) width = height = std::min(width, height);
  const auto fit = [](int side, BoxSymmetry::Parity parity) {
    return parity == BoxSymmetry::any || (side % 2 == 0) == (parity == BoxSymmetry::even)
               ? side
               : side - 1;
  };
  return {fit(width, symmetry.width), fit(height, symmetry.height), symmetry.group};
}

/// A symmetry's name does not say which way its axis lies, so up to two boxes cover the query.
std::vector<SymmetricBox> boxes_to_search(const OscillatorQuery& query, const Rule& rule) {
  const BoxSymmetry& symmetry = box_symmetry_named(query.symmetry);
  const SymmetricBox upright = largest_box(symmetry, query.width, query.height);
  const SymmetricBox turned = quarter_turned(largest_box(symmetry, query.height, query.width));
  const RuleDefinition& definition = RuleDefinition::of(rule);
  std::vector boxes{upright};
  if (turned != upright && !(turned == quarter_turned(upright) && query.move == Cell{} &&
                             definition.is_symmetric_under(square_orientation(5))))
    boxes.push_back(turned);
  const auto keep_if_all = [&](const auto& allows, const std::string& culprit) {
    for (int i = 0; i < 8; ++i)
      std::erase_if(boxes,
                    [&](const auto& box) { return box.has(i) && !allows(square_orientation(i)); });
    if (boxes.empty())
      throw Error(fmt::format("{} does not have {} symmetry", culprit, symmetry.name));
  };
  keep_if_all([&](const Orientation& each) { return each.of(query.move) == query.move; },
              fmt::format("a spaceship that moves by ({}, {})", query.move.x, query.move.y));
  keep_if_all([&](const Orientation& each) { return definition.is_symmetric_under(each); },
              "the rule " + abbreviate(rule.to_string()));
  std::erase_if(boxes, [](const SymmetricBox& box) { return box.width == 0 || box.height == 0; });
  return boxes;
}

void check_box_query(const OscillatorQuery& query, const SearchOptions& options) {
  require_two_states(options.rule, "a search");
  const auto [period, width, height, move, symmetry] = query;
  if (period < 1 || period > longest_box_period)
    throw Error(fmt::format("the period must be from 1 to {}, not {}", longest_box_period, period));
  if (std::min(width, height) < 1 || std::max(width, height) > longest_box_side) {
    throw Error(fmt::format("the sides of the box must be from 1 to {}, not {}x{}",
                            longest_box_side, width, height));
  }
  const int variables = width * height * period;
  if (variables > most_box_variables) {
    throw Error(fmt::format("at period {} the box can have up to {} cells, but {}x{} has {}",
                            period, most_box_variables / period, width, height, width * height));
  }
  if (!Box{}.widened(period).contains(move)) {
    throw Error(fmt::format("a move of ({}, {}) at period {} is faster than one cell a generation",
                            move.x, move.y, period));
  }
  if (Stepper{options.rule}.blinks() && period % 2 != 0) {
    throw Error(fmt::format("the background of {} blinks, so the period must be even",
                            abbreviate(options.rule.to_string())));
  }
  // The driver's tasks and the cache take the other half.
  if (const std::uint64_t bytes = 2 * box_bytes_per_variable * variables;
      options.memory != 0 && bytes > options.memory) {
    throw Error(fmt::format("this search needs {}; at period {}, a box of {} cells would fit",
                            describe_bytes(static_cast<double>(bytes)), period,
                            options.memory / (2 * box_bytes_per_variable * period)));
  }
}

class BoxSpace final : public SearchSpace {
 public:
  BoxSpace(const OscillatorQuery& query, const SearchOptions& options) : query_(query) {
    int variables = 0;
    for (const SymmetricBox& box : boxes_to_search(query, options.rule))
      variables += problem_.layouts.emplace_back(query, box, options.rule).size;
    problem_.deductions = box_deductions(options.rule);
    problem_.stops_at_find = !options.all;
    // A small search would spend its time on clearing a large cache.
    std::uint64_t entries = Word{1} << std::min(14 + variables / 64, 23);
    while (options.memory != 0 && entries > 1 && entries * sizeof(Word) > options.memory / 4)
      entries /= 2;
    cache_.resize(static_cast<std::size_t>(entries * sizeof(Word)));
    problem_.dead_ends = {cache_.as<std::atomic<Word>>(), static_cast<std::size_t>(entries)};
  }

  [[nodiscard]] std::string description() const override {
    const auto& [period, width, height, move, symmetry] = query_;
    const std::string_view name = box_symmetry_named(symmetry).name;
    const std::string kind =
        move != Cell{}
            ? fmt::format("period-{} spaceship that moves by ({}, {})", period, move.x, move.y)
        : period == 1 ? "still life"
                      : fmt::format("period-{} oscillator", period);
    return fmt::format("{}{} within {}x{}", kind,
                       name == "C1" ? "" : fmt::format(" with {} symmetry", name), width, height);
  }

  [[nodiscard]] std::unique_ptr<Explorer> explorer() override { return box_explorer(problem_); }

 private:
  OscillatorQuery query_;
  Pages cache_;
  BoxProblem problem_;
};

}  // namespace

std::unique_ptr<SearchSpace> oscillator_space(const OscillatorQuery& query,
                                              const SearchOptions& options) {
  check_box_query(query, options);
  return std::make_unique<BoxSpace>(query, options);
}

std::vector<OscillatorQuery> growing_boxes(const OscillatorQuery& query,
                                           const SearchOptions& options) {
  check_box_query(query, options);
  std::vector queries{query};
  const int shorter = std::min(query.width, query.height);
  // A larger square costs many times more, but a longer strip only in proportion to its length,
  // and hardly more for a ship, which mostly fails at its front.
  const int square = query.move == Cell{} ? shorter : shorter - 1;
  for (int side = std::max(query.width, query.height); !options.all && side > 4;) {
    side = side / 4 > shorter ? side / 4 : std::min(side - 1, square);
    if (side == 0) break;
    OscillatorQuery smaller = query;
    smaller.width = std::min(query.width, side);
    smaller.height = std::min(query.height, side);
    if (boxes_to_search(smaller, options.rule) != boxes_to_search(queries.back(), options.rule))
      queries.push_back(smaller);
  }
  std::ranges::reverse(queries);
  return queries;
}

}  // namespace lifelab
