#include "format/side_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "format/detection/line_kinds.hpp"
#include "format/rule_text.hpp"
#include "support/text.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {
namespace {

std::string_view without_punctuation(std::string_view word) {
  constexpr std::string_view signs = ".,:;!?()[]\"'`*";
  word.remove_prefix(std::min(word.find_first_not_of(signs), word.size()));
  return word.substr(0, word.find_last_not_of(signs) + 1);
}

bool is_life(std::string_view word) { return spelled_rule(word) == Rule{}; }

bool is_known_rule(std::string_view word) {
  return is_spelled_rule(word) || RuleLookup{.known = builtin_rules()}.known_as(word);
}

/// A date or a fraction can be a rule too, and so can a word such as "seeds".
bool is_plainly_a_rule(std::string_view word) {
  const std::string lower = to_lower(word);
  const bool is_notation = lower.size() > 3 && (lower[0] == 'b' || lower[0] == 'r') &&
                           is_digit(lower[1]) && lower.find('s') != nowhere;
  return (is_notation || lower.find("life") != nowhere || lower == "wireworld") &&
         is_known_rule(word);
}

/// The rule other than Life that a comment or a line of prose names, or nothing.
std::string_view rule_mentioned_in(std::string_view line) {
  constexpr std::size_t longest_sentence = 1 << 12;
  line = line.substr(0, longest_sentence);
  const std::string lower = to_lower(line);
  for (std::size_t at = 0; (at = lower.find("rule", at)) != nowhere;) {
    std::string_view rest = trim(line.substr(at += 4));
    const bool is_setting = consume(rest, "=");
    if (!is_setting && !consume(rest, ":")) continue;
    rest = trim(rest);
    const std::string_view word = without_punctuation(rest.substr(0, rest.find_first_of(" \t")));
    if (!word.empty() && (is_setting || is_known_rule(word)) && !is_life(word)) return word;
  }
  // The comments on a Life pattern often say in which other rules it works.
  if (is_comment(line)) return {};
  for (std::string_view word : words_of(line)) {
    word = without_punctuation(word);
    if (is_plainly_a_rule(word) && !is_life(word)) return word;
  }
  return {};
}

}  // namespace

void SideText::take(std::string_view text, const Lines& lines) {
  if (rule_.line == 0) {
    if (const std::string_view rule = rule_mentioned_in(text); !rule.empty())
      rule_ = {lines.number(), std::string{rule}};
  }
  if (script_.line != 0 || (!is_in_script_ && text.find("[[") == nowhere)) return;
  for (const std::string_view word : words_of(text)) {
    if (word == "[[" || word == "]]") is_in_script_ = word == "[[";
    if (is_in_script_ && (word == "PASTE" || word == "RANDOMIZE" || word == "RANDOMISE"))
      script_ = {lines.number(), std::string{word}};
  }
}

void SideText::check_script(const Lines& lines) const {
  if (script_.line == 0) return;
  lines.fail_at(script_.line,
                fmt::format("this LifeViewer script changes the cells with {}, and scripts do not "
                            "run; copy the pattern from LifeViewer itself, or remove the script",
                            script_.word));
}

void SideText::check_rule(const Lines& lines) const {
  if (rule_.line == 0) return;
  lines.fail_at(rule_.line,
                fmt::format("the text names the rule {}, but the pattern has none; give it with "
                            "--rule, or on a line of its own: #R {}",
                            quote(rule_.word), abbreviate(rule_.word)));
}

}  // namespace lifelab
