#include "format/side_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "format/detection/line_kinds.hpp"
#include "format/file_rule.hpp"
#include "support/text.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {
namespace {

std::string_view without_punctuation(std::string_view word) {
  constexpr std::string_view signs = ".,:;!?()[]\"'`*";
  word.remove_prefix(std::min(word.find_first_not_of(signs), word.size()));
  return word.substr(0, word.find_last_not_of(signs) + 1);
}

bool is_life(std::string_view name) { return spelled_rule(name) == Rule{}; }

/// The longest prefix of `text`, up to three words, that is a rule needing no file.
std::string_view rule_at_front(std::string_view text) {
  const auto words = words_of(text.substr(0, 1000));
  for (std::size_t count = std::min<std::size_t>(words.size(), 3); count > 0; --count) {
    const std::string_view last = words[count - 1];
    const std::string_view name = without_punctuation({words[0].data(), last.data() + last.size()});
    if (is_spelled_rule(name) || RuleLookup{builtin_rules()}.known_as(name)) return name;
  }
  return {};
}

/// A date or a fraction can parse as a rule, and so can a word such as "seeds".
bool is_clearly_a_rule(std::string_view word) {
  const std::string lower = to_lower(word);
  const bool is_notation = lower.size() > 3 && is_letter(lower[0]) && is_digit(lower[1]) &&
                           lower.find('b') != nowhere && lower.find('s') != nowhere;
  return (is_notation || lower.find("life") != nowhere || lower == "wireworld") &&
         !rule_at_front(word).empty();
}

/// The rule other than Life that a comment or a line of prose names, or nothing. The comments on a
/// Life pattern often say in which other rules it works, so in a comment only a label counts.
std::string_view rule_mentioned_in(std::string_view line) {
  line = trim(line.substr(0, 1 << 12));
  const bool is_prose = !is_comment(line);
  if (!is_prose) line = trim(line.substr(line.find(' ') == 2 ? 2 : 1));
  const std::string lower = to_lower(line);
  for (std::size_t at = lower.find("rule"); at != nowhere; at = lower.find("rule", at + 1)) {
    if (at != 0 && !is_blank(lower[at - 1]) && lower[at - 1] != ',' && lower[at - 1] != '(')
      continue;
    std::string_view rest = line.substr(at + 4);
    consume(rest, "string");
    rest = trim(rest);
    const bool is_setting = consume(rest, "=");
    const bool is_label = is_setting || consume(rest, ":");
    const auto words = words_of(rest);
    if (words.empty() || !(is_label || is_prose || at == 0)) continue;
    std::string_view name = rule_at_front(rest);
    if (name.empty() && (is_setting || (is_label && words.size() == 1))) name = words[0];
    if (!name.empty() && !is_life(name)) return name;
  }
  const auto words = words_of(line);
  for (std::string_view word : words) {
    word = without_punctuation(word);
    if ((is_prose || words.size() == 1) && is_clearly_a_rule(word) && !is_life(word)) return word;
  }
  return {};
}

}  // namespace

void SideText::take(std::string_view text, const Lines& lines) {
  if (rule_.line == 0 && !ignores_rules_) {
    if (const std::string_view rule = rule_mentioned_in(text); !rule.empty())
      rule_ = {lines.number(), std::string{rule}};
  }
  if (script_.line != 0 || (!is_in_script_ && text.find("[[") == nowhere)) return;
  for (const std::string_view word : words_of(text)) {
    if (word == "[[" || word == "]]") is_in_script_ = word == "[[";
    is_in_string_ = is_in_script_ && is_in_string_ != (std::ranges::count(word, '"') % 2 != 0);
    if (is_in_script_ && !is_in_string_ &&
        (word == "PASTE" || word == "RANDOMIZE" || word == "RANDOMISE"))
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
                fmt::format("the text names the rule {}, but the pattern has none; give the rule "
                            "that is meant, even Life, with --rule or on a line such as #R {}",
                            quote(rule_.word), abbreviate(rule_.word)));
}

}  // namespace lifelab
