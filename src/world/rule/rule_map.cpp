#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Base 64 can contain slashes, so only the length shows whether a slash ends the table.
bool is_whole_table(std::string_view digits) {
  if (digits.ends_with("==")) digits.remove_suffix(2);
  return digits.size() == 86 || digits.size() == 22 || digits.size() == 6;
}

unsigned neighborhood_for(std::size_t digits) {
  if (digits == 86) return moore;
  if (digits == 22) return hexagonal;
  if (digits == 6) return von_neumann;
  throw Error(fmt::format("MAP takes 86, 22 or 6 characters, not {}", digits));
}

/// The cells of `block` that are in `mask`, packed into adjacent bits.
unsigned packed(unsigned block, unsigned mask) {
  unsigned bits = 0;
  for (int bit = 8; bit >= 0; --bit) {
    if ((mask >> bit & 1) != 0) bits = bits << 1 | (block >> bit & 1);
  }
  return bits;
}

}  // namespace

RuleDefinition parse_map_rule(std::string_view digits) {
  if (const std::size_t slash = digits.rfind('/');
      slash != nowhere && !is_whole_table(digits) && is_whole_table(digits.substr(0, slash))) {
    std::string_view states = digits.substr(slash + 1);
    if (!consume(states, "c")) consume(states, "g");
    return with_dying_states(parse_map_rule(digits.substr(0, slash)), states);
  }
  if (digits.ends_with("==")) digits.remove_suffix(2);
  if (const std::size_t bad = digits.find_first_not_of(base64); bad != std::string_view::npos) {
    throw Error(quote(digits.substr(bad, 1)) + " is not a digit of base 64");
  }
  RuleDefinition rule{.table = {},
                      .neighborhood = neighborhood_for(digits.size()),
                      .text = fmt::format("MAP{}", digits)};
  for (unsigned block = 0; block < 512; ++block) {
    unsigned index = packed(block, rule.neighborhood | block_centre);
    // With two states, Golly numbers the rows of a hexagonal block from the bottom up.
    if (rule.neighborhood == hexagonal) index = (index & 3) << 5 | (index & 0b11100) | index >> 5;
    rule.table[block] = (base64.find(digits[index / 6]) >> (5 - index % 6) & 1) != 0;
  }
  return rule;
}

std::optional<RuleDefinition> parse_wolfram_rule(std::string_view text) {
  if (!consume(text, "w") || !is_digits(text)) return std::nullopt;
  const unsigned number = parse_number<std::uint8_t>(text).value_or(1);
  if (number % 2 != 0) throw Error("only even Wolfram rules from 0 to 254 are supported");
  RuleDefinition rule{.text = fmt::format("W{}", number)};
  // No cell dies, and the three cells above one determine whether it is born.
  for (unsigned block = 0; block < 512; ++block)
    rule.table[block] = (block & block_centre) != 0 || (number >> (block >> 6) & 1) != 0;
  return rule;
}

std::string spell_map_rule(const RuleTable& table, unsigned neighborhood) {
  const unsigned cells = neighborhood | block_centre;
  std::vector<unsigned> digits(packed(cells, cells) / 6 + 1);
  for (unsigned block = 0; block < 512; ++block) {
    const unsigned index = packed(block, cells);
    if (table[block]) digits[index / 6] |= 32U >> index % 6;
  }
  std::string text = "MAP";
  for (const unsigned digit : digits) text += base64[digit];
  return text;
}

RuleDefinition as_base_for_states(RuleDefinition rule, int states) {
  if (!rule.text.starts_with("MAP") || rule.neighborhood != hexagonal) return rule;
  // Formatting top-down and parsing bottom-up swaps the rows.
  RuleDefinition base = parse_map_rule(spell_map_rule(rule.table, hexagonal).substr(3));
  if (states > 2) base.text = rule.text + "==";  // see `as_meant_by_0_2`
  return base;
}

}  // namespace lifelab
