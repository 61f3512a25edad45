#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// One arrangement of live neighbors, up to rotation and reflection. The three octal digits are the
/// block's rows. Five to seven neighbors use the letter of their complement.
struct Arrangement {
  char letter;
  unsigned block;
};

// clang-format off
constexpr std::array<Arrangement, 31> arrangements{{
    {'c', 0001}, {'e', 0002},
    {'a', 0003}, {'c', 0005}, {'e', 0012}, {'i', 0050}, {'k', 0014}, {'n', 0104},
    {'a', 0013}, {'c', 0105}, {'e', 0052}, {'i', 0007}, {'j', 0016}, {'k', 0142}, {'n', 0015},
    {'q', 0106}, {'r', 0051}, {'y', 0141},
    {'a', 0017}, {'c', 0505}, {'e', 0252}, {'i', 0055}, {'j', 0152}, {'k', 0143}, {'n', 0107},
    {'q', 0146}, {'r', 0053}, {'t', 0151}, {'w', 0116}, {'y', 0145}, {'z', 0154},
}};
// clang-format on

/// The letter of each set of neighbors; 0 for none and for all eight.
constexpr std::array<char, 512> letter_of = [] {
  std::array<char, 512> letters{};
  for (const auto& [letter, block] : arrangements) {
    unsigned image = block;
    for (int i = 0; i < 8; ++i) {  // alternating these two mirrors gives all eight orientations
      image =
          (i % 2 == 0 ? Orientation{{0, 1}, {1, 0}} : Orientation{{-1, 0}, {0, 1}}).of_block(image);
      letters[image] = letter;
      if (std::popcount(block) < 4) letters[image ^ moore] = letter;
    }
  }
  return letters;
}();

/// In alphabetical order.
std::string letters_for(int count) {
  std::string letters;
  for (const auto& [letter, block] : arrangements) {
    if (std::popcount(block) == std::min(count, 8 - count)) letters += letter;
  }
  return letters;
}

/// A neighbor count, and the arrangements that it applies to.
struct Condition {
  bool is_given = false;
  bool is_negated = false;
  std::string letters;  // empty means all

  [[nodiscard]] bool has(char letter) const {
    return is_given &&
           (letters.empty() || (letters.find(letter) != std::string::npos) != is_negated);
  }
};
using Conditions = std::array<Condition, 9>;

/// Removes digits, each with its letters, from the front of `text`.
std::string_view consume_conditions(std::string_view& text) {
  const bool has_digit = !text.empty() && is_digit(text.front());
  const std::string_view found = text.substr(0, has_digit ? text.find_first_of("bs/_") : 0);
  text.remove_prefix(found.size());
  return found;
}

Conditions parse_conditions(std::string_view text, unsigned neighborhood) {
  Conditions conditions;
  while (!text.empty()) {
    const int count = text.front() - '0';
    if (count > std::popcount(neighborhood)) {
      throw Error(fmt::format("a cell cannot have {} neighbors{}", count,
                              count < 9 ? " in this neighborhood" : ""));
    }
    text.remove_prefix(1);
    const bool is_negated = consume(text, "-");
    const std::string_view letters = text.substr(0, text.find_first_of("0123456789"));
    text.remove_prefix(letters.size());
    if (!letters.empty() && neighborhood != moore) {
      throw Error("the H and V neighborhoods take no letters; write such a rule as MAP");
    }
    if (const std::size_t bad = letters.find_first_not_of(letters_for(count));
        bad != std::string_view::npos) {
      throw Error(fmt::format("{} is not an arrangement of {} neighbors",
                              quote(letters.substr(bad, 1)), count));
    }
    Condition& condition = conditions[count];
    if (condition.is_given &&
        (is_negated || condition.is_negated || letters.empty() != condition.letters.empty())) {
      throw Error(fmt::format("the count {} is given twice, with different meanings", count));
    }
    condition = {true, is_negated, condition.letters.append(letters)};
  }
  return conditions;
}

/// Whichever is shorter: the included letters, or a minus and the excluded ones.
std::string spell(const Conditions& conditions) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    std::string included;
    std::string others;
    for (const char letter : letters_for(count))
      (conditions[count].has(letter) ? included : others) += letter;
    if (!conditions[count].is_given || (included.empty() && !others.empty())) continue;
    text += static_cast<char>('0' + count);
    if (!others.empty()) text += others.size() + 1 < included.size() ? '-' + others : included;
  }
  return text;
}

}  // namespace

char arrangement_letter(unsigned neighbors) { return letter_of[neighbors]; }

std::optional<RuleDefinition> parse_counts_rule(std::string_view text) {
  RuleDefinition rule;
  std::string_view suffix;
  if (text.ends_with('h') || text.ends_with('v')) {
    rule.neighborhood = text.ends_with('h') ? hexagonal : von_neumann;
    suffix = text.ends_with('h') ? "H" : "V";
    text.remove_suffix(1);
  }
  const bool births_first = consume(text, "b");
  const bool is_lettered = births_first || consume(text, "s");
  const std::string_view first = consume_conditions(text);
  const bool has_separator = consume(text, "/") || consume(text, "_");
  // Without letters, survival comes first, unless the second half starts with `s`.
  const bool survivals_second = (births_first || !is_lettered) && consume(text, "s");
  const bool births_second = !births_first && !survivals_second && consume(text, "b");
  const std::string_view second = consume_conditions(text);
  if (!text.empty() || !(is_lettered || has_separator || survivals_second || births_second))
    return std::nullopt;

  const bool is_in_order = births_first || survivals_second;
  const Conditions births = parse_conditions(is_in_order ? first : second, rule.neighborhood);
  const Conditions survivals = parse_conditions(is_in_order ? second : first, rule.neighborhood);
  for (unsigned block = 0; block < 512; ++block) {
    const unsigned neighbors = block & rule.neighborhood;
    const Conditions& conditions = (block & block_centre) != 0 ? survivals : births;
    rule.table[block] = conditions[std::popcount(neighbors)].has(letter_of[neighbors]);
  }
  rule.text = fmt::format("B{}/S{}{}", spell(births), spell(survivals), suffix);
  return rule;
}

}  // namespace lifelab
