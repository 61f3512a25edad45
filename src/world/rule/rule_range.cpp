// The notations for Larger than Life and HROT.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule/range_rule.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// Gaussian counts reach (range + 1)^4, which must fit an `int`.
constexpr int longest_gaussian_range = 200;

struct NeighborhoodShape {
  char code;
  int (*weight)(int x, int y, int r);
};

constexpr int one_if(bool is_inside) { return is_inside ? 1 : 0; }

constexpr auto shapes = std::to_array<NeighborhoodShape>({
    {'M', [](int, int, int) { return 1; }},
    {'N', [](int x, int y, int r) { return one_if(std::abs(x) + std::abs(y) <= r); }},
    {'C', [](int x, int y, int r) { return one_if(x * x + y * y <= r * r + r); }},
    {'2', [](int x, int y, int r) { return one_if(x * x + y * y <= r * r); }},
    {'B', [](int x, int y, int) { return one_if((x + y) % 2 != 0); }},
    {'D', [](int x, int y, int) { return one_if((x + y) % 2 == 0); }},
    {'+', [](int x, int y, int) { return one_if(x == 0 || y == 0); }},
    {'X', [](int x, int y, int) { return one_if(x == y || x == -y); }},
    {'*', [](int x, int y, int) { return one_if(x == 0 || y == 0 || x == y || x == -y); }},
    {'#', [](int x, int y, int) { return one_if(std::abs(x) == 1 || std::abs(y) == 1); }},
    {'H', [](int x, int y, int r) { return one_if(std::abs(x - y) <= r); }},
    {'A', [](int x, int y, int) { return one_if(x == 0 || y == 0 || x == y); }},
    {'3', [](int x, int y, int) { return one_if(x == y ? x >= 0 : std::max(x, y) == 0); }},
    {'G', [](int x, int y, int r) { return (r + 1 - std::abs(x)) * (r + 1 - std::abs(y)); }},
});

[[noreturn]] void refuse_range_spelling() {
  throw Error(
      "write a Larger than Life rule as R5,C0,M1,S34..58,B34..45,NM, as R5,C2,S33-57,B34-45 or as "
      "5,34,45,34,58");
}

int consume_number(std::string_view& text) {
  const std::string_view digits = consume_digits(text);
  if (digits.empty()) refuse_range_spelling();
  if (const auto number = parse_number<int>(digits)) return *number;
  throw Error(fmt::format("the number {} is too large", abbreviate(digits)));
}

/// Numbers, and intervals such as `3-5` or `3..5`, in any order.
CountSet consume_counts(std::string_view& text) {
  CountSet given;
  while (!text.empty() && is_digit(text.front())) {
    const int first = consume_number(text);
    const int last = consume(text, "..") || consume(text, "-") ? consume_number(text) : first;
    if (last < first)
      throw Error(fmt::format("the counts from {} to {} run backward", first, last));
    given.push_back({first, last});
    if (text.size() > 1 && is_digit(text[1])) consume(text, ",");
  }
  std::ranges::sort(given, {}, &CountInterval::first);
  CountSet counts;
  for (const CountInterval& next : given) {
    if (counts.empty() || next.first - 1 > counts.back().last) counts.push_back(next);
    counts.back().last = std::max(counts.back().last, next.last);
  }
  return counts;
}

std::string spell_counts(const CountSet& counts, bool is_mcell) {
  std::string text;
  for (const auto& [first, last] : counts) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", first);
    if (is_mcell || last != first) text += fmt::format("{}{}", is_mcell ? ".." : "-", last);
  }
  return text;
}

std::vector<int> hex_digits(std::string_view text) {
  std::vector<int> digits;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t digit = std::string_view{"0123456789abcdef"}.find(text[i]);
    if (digit == nowhere) throw Error(quote(text.substr(i, 1)) + " is not a hexadecimal digit");
    digits.push_back(static_cast<int>(digit));
  }
  return digits;
}

/// Parses the text after `N@`: one bit for each cell except the centre.
std::vector<int> custom_weights(std::string_view text, int range, std::size_t cells) {
  if (text.size() != cells / 4) {
    throw Error(fmt::format("at range {} N@ takes {} hexadecimal digits, not {}", range, cells / 4,
                            text.size()));
  }
  std::vector<int> weights;
  for (const int digit : hex_digits(text)) {
    for (int bit = 3; bit >= 0; --bit) weights.push_back(digit >> bit & 1);
  }
  weights.insert(weights.begin() + std::ssize(weights) / 2, 1);
  return weights;
}

/// Parses the text after `NW`: one or two digits per cell, whose highest bit is the sign.
std::vector<int> listed_weights(std::string_view text, int range, std::size_t cells) {
  if (text.size() != cells && text.size() != 2 * cells) {
    throw Error(fmt::format("at range {} NW takes {} or {} hexadecimal digits, not {}", range,
                            cells, 2 * cells, text.size()));
  }
  const std::vector<int> digits = hex_digits(text);
  const bool is_short = digits.size() == cells;
  const int sign = is_short ? 0x8 : 0x80;
  std::vector<int> weights;
  for (std::size_t i = 0; i < cells; ++i) {
    const int value = is_short ? digits[i] : 16 * digits[2 * i] + digits[2 * i + 1];
    weights.push_back(value < sign ? value : sign - value);
  }
  return weights;
}

void take_state_weights(std::string_view text, RangeRule& rule) {
  if (text.size() != rule.state_weights.size()) {
    throw Error(fmt::format("its {} states need one digit each as weights, not {} digits",
                            rule.state_weights.size(), text.size()));
  }
  rule.state_weights = hex_digits(text);
  if (rule.state_weights[0] != 0) throw Error("state 0 is empty space, so its weight must be 0");
}

/// Sets all the weights from the text after `N`, and returns that text as Golly prints it.
std::string take_neighborhood(std::string_view text, RangeRule& rule) {
  if (text.ends_with('l'))
    throw Error("it is for a triangular grid, but only square grids are supported");
  const int range = rule.range;
  const auto cells = static_cast<std::size_t>(rule.side()) * rule.side();
  if (text.starts_with('@') || text.starts_with('w')) {
    // An `H` only means that the grid is drawn as hexagons.
    const std::string_view suffix = text.ends_with('h') ? "H" : "";
    const std::string_view digits = text.substr(1, text.size() - 1 - suffix.size());
    const bool is_custom = text.starts_with('@');
    const std::size_t comma = digits.find(',');
    rule.weights = is_custom ? custom_weights(digits, range, cells)
                             : listed_weights(digits.substr(0, comma), range, cells);
    if (comma != nowhere) take_state_weights(digits.substr(comma + 1), rule);
    return fmt::format("{}{}{}", is_custom ? '@' : 'W', digits, suffix);
  }
  const auto shape = std::ranges::find_if(shapes, [&](const NeighborhoodShape& each) {
    return text.size() == 1 && to_lower(each.code) == text[0];
  });
  if (shape == shapes.end()) {
    throw Error(quote(text) +
                " is not a neighborhood; after N write one of M N C 2 B D + X * # H A 3 G @ W");
  }
  if (shape->code == 'G' && range > longest_gaussian_range)
    throw Error(fmt::format("the range of NG is at most {}", longest_gaussian_range));
  rule.weights.reserve(cells);
  for (int y = -range; y <= range; ++y) {
    for (int x = -range; x <= range; ++x) rule.weights.push_back(shape->weight(x, y, range));
  }
  return {shape->code};
}

/// Uses MCell's notation if `middle` is set, else HROT's. `survivals` must follow that notation.
std::string spell(const RangeRule& rule, const CountSet& survivals, std::optional<int> middle,
                  int two_states_as) {
  const auto states = static_cast<int>(rule.state_weights.size());
  const bool is_mcell = middle.has_value();
  return fmt::format("R{},C{}{},S{},B{}{}", rule.range, states == 2 ? two_states_as : states,
                     middle ? fmt::format(",M{}", *middle) : "", spell_counts(survivals, is_mcell),
                     spell_counts(rule.births, is_mcell),
                     is_mcell || rule.shape != "M" ? ",N" + rule.shape : "");
}

/// The weight that a cell has in its own count, regardless of `M`.
int own_weight(const RangeRule& rule) {
  return rule.shape[0] == 'W' || rule.shape[0] == 'G' ? rule.filling : 0;
}

/// Formats a rule whose centre weight has been removed.
std::string respell(const RangeRule& rule, std::optional<int> middle, int two_states_as) {
  const int centre = own_weight(rule) * rule.state_weights[1] + middle.value_or(0);
  CountSet survivals = rule.survivals;
  for (CountInterval& counts : survivals) counts = {counts.first + centre, counts.last + centre};
  return spell(rule, survivals, middle, two_states_as);
}

/// Takes the centre out of the weights and the counts. `middle` adds to the count of a live cell.
void remove_centre(RangeRule& rule, int middle) {
  rule.filling = std::exchange(rule.weights[rule.weights.size() / 2], 0);
  const int centre = own_weight(rule) + middle;
  const int most = rule.possible_counts(centre).last;
  for (const CountSet* counts : {&rule.births, &rule.survivals}) {
    if (counts->empty() || counts->back().last <= most) continue;
    throw Error(fmt::format("a cell cannot have {} neighbors in this neighborhood, only up to {}",
                            counts->back().last, most));
  }
  const CountInterval possible = rule.possible_counts();
  const auto lower = [&](CountSet& counts, int by) {
    for (auto& [first, last] : counts) {
      first = std::max(first - by, possible.first);
      last = std::min(last - by, possible.last);
    }
    std::erase_if(counts, [](const CountInterval& each) { return each.first > each.last; });
  };
  lower(rule.births, 0);
  lower(rule.survivals, centre * rule.state_weights[1]);
}

/// An unweighted rule of range 1 becomes an ordinary rule, so the usual engines run it. B0 is the
/// exception, because ordinary B0 worlds store the cells that differ from the background.
bool is_rule_on_block(const RangeRule& rule) {
  const auto is_plain = [](int weight) { return weight == 0 || weight == 1; };
  return rule.range == 1 && !has_count(rule.births, 0) && rule.state_weights[1] == 1 &&
         std::ranges::count(rule.state_weights, 0) + 1 == std::ssize(rule.state_weights) &&
         std::ranges::all_of(rule.weights, is_plain);
}

RuleDefinition definition_for(RangeRule ranged, std::string text) {
  RuleDefinition rule{.text = std::move(text),
                      .states = static_cast<int>(ranged.state_weights.size())};
  if (rule.states > 2) rule.state_names = {{0, "dead"}, {1, "live"}, {2, "dying"}};
  if (!is_rule_on_block(ranged)) {
    rule.kind = RuleKind::range;
    rule.range_rule = std::make_shared<const RangeRule>(std::move(ranged));
    return rule;
  }
  if (rule.states > 2) rule.kind = RuleKind::generations;
  rule.neighborhood = 0;
  for (const int weight : ranged.weights) rule.neighborhood = 2 * rule.neighborhood + weight;
  for (unsigned block = 0; block < 512; ++block) {
    rule.table[block] = has_count((block & block_centre) != 0 ? ranged.survivals : ranged.births,
                                  std::popcount(block & rule.neighborhood));
  }
  return rule;
}

/// Parses MCell's notation, or HROT's if there is no `M`.
RuleDefinition parse_lettered(std::string_view text) {
  const auto expect = [&](std::string_view tag) {
    if (!consume(text, tag)) refuse_range_spelling();
  };
  expect("r");
  RangeRule rule{.range = consume_number(text)};
  if (rule.range < 1 || rule.range > RangeRule::longest_range)
    throw Error(
        fmt::format("the range must be 1 to {}, not {}", RangeRule::longest_range, rule.range));
  const int states = consume(text, ",c") ? std::max(consume_number(text), 2) : 2;
  if (states > most_states)
    throw Error(fmt::format("a rule has at most {} states, not {}", most_states, states));
  rule.state_weights.resize(states);
  rule.state_weights[1] = 1;
  const bool is_mcell = consume(text, ",m");
  const int middle = is_mcell ? consume_number(text) : 0;
  if (middle > 1) throw Error("M must be 1 if a cell counts itself, and 0 otherwise");
  expect(",s");
  rule.survivals = consume_counts(text);
  expect(",b");
  rule.births = consume_counts(text);
  if (text.empty()) text = ",nm";
  expect(",n");
  rule.shape = take_neighborhood(text, rule);

  std::string spelling = spell(rule, rule.survivals,
                               is_mcell ? std::optional{middle} : std::nullopt, is_mcell ? 0 : 2);
  // Golly rejects lists in MCell's notation, and survival on 0 if a cell counts itself.
  const bool suits_golly = !is_mcell || (rule.births.size() == 1 && rule.survivals.size() == 1 &&
                                         rule.survivals[0].first >= middle);
  const int added = rule.shape[0] == 'W' ? 0 : middle;
  remove_centre(rule, added);
  const auto for_golly = [&](int new_middle) {
    const bool fits_mcell = rule.births.size() == 1 && rule.survivals.size() == 1;
    return fits_mcell ? respell(rule, new_middle, 0) : spell_hrot(rule, 2);
  };
  // See `as_meant_by_0_2`.
  const bool needs_m0 = rule.shape == "G" && middle == 1;
  if (needs_m0) spelling = for_golly(0);
  std::string golly_text = suits_golly || needs_m0 ? "" : for_golly(added);
  RuleDefinition definition = definition_for(std::move(rule), std::move(spelling));
  definition.golly_text = std::move(golly_text);
  return definition;
}

/// Parses the range and the birth and survival intervals: five numbers, each after its tag.
RuleDefinition parse_five_numbers(std::string_view text, std::string_view states,
                                  const std::array<std::string_view, 5>& tags) {
  std::array<int, 5> numbers{};
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (!consume(text, tags[i])) refuse_range_spelling();
    numbers[i] = consume_number(text);
  }
  if (!text.empty()) refuse_range_spelling();
  return parse_lettered(fmt::format("r{},c{},m1,s{}..{},b{}..{}", numbers[0], states, numbers[3],
                                    numbers[4], numbers[1], numbers[2]));
}

}  // namespace

std::string spell_hrot(const RangeRule& rule, int two_states_as) {
  return respell(rule, std::nullopt, two_states_as);
}

std::optional<RuleDefinition> parse_range_rule(std::string_view text) {
  if (text.find(',') != nowhere) {
    if (is_digit(text[0])) return parse_five_numbers(text, "0", {"", ",", ",", ",", ","});
    return text[0] == 'r' ? std::optional{parse_lettered(text)} : std::nullopt;
  }
  const std::string_view states = consume(text, "g") ? consume_digits(text) : "0";
  std::string_view rest = text;
  const auto has_field = [&](std::string_view tag) {
    return consume(rest, tag) && !consume_digits(rest).empty();
  };
  if (!has_field("r") || !has_field("b") || !has_field("t")) return std::nullopt;
  return parse_five_numbers(text, states, {"r", "b", "t", "s", "t"});
}

}  // namespace lifelab
