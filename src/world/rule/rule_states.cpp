// Rules that add states to a two-state rule: Generations, History and Super.
#include <array>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

struct StateStyle {
  std::string_view name;
  unsigned color;
};

/// History's states, with their conventional colors.
constexpr std::array<StateStyle, 7> history_styles{{{"never on", 0x000000},
                                                    {"on", 0x00ff00},
                                                    {"was on", 0x000080},
                                                    {"marked on", 0xd8ffd8},
                                                    {"marked off", 0xff0000},
                                                    {"on since the start", 0xffff00},
                                                    {"wall", 0x606060}}};
constexpr int super_states = 26;

void refuse_b0(const RuleDefinition& rule, std::string_view family) {
  if (rule.table[0]) throw Error(fmt::format("{} cannot be combined with B0", family));
}

}  // namespace

RuleDefinition with_dying_states(RuleDefinition rule, std::string_view states) {
  const int count = parse_number<int>(states).value_or(0);
  if (count < 2 || count > most_states) {
    throw Error(fmt::format("a Generations rule has 2 to {} states, not {}", most_states,
                            abbreviate(states)));
  }
  rule = as_base_for_states(std::move(rule), count);
  rule.states = count;
  if (rule.states == 2) return rule;
  refuse_b0(rule, "Generations");
  rule.kind = RuleKind::generations;
  rule.state_names = {{0, "dead"}, {1, "live"}, {2, "dying"}};
  if (rule.text.starts_with("MAP")) {
    rule.text += fmt::format("/{}", rule.states);
    return rule;
  }
  // `B2/S34H` becomes `34/2/4H`.
  const std::string_view text = rule.text;
  const std::size_t slash = text.find('/');
  const std::size_t end = text.size() - (rule.neighborhood == moore ? 0 : 1);
  rule.text = fmt::format("{}/{}/{}{}", text.substr(slash + 2, end - slash - 2),
                          text.substr(1, slash - 1), rule.states, text.substr(end));
  return rule;
}

std::optional<RuleDefinition> parse_generations_rule(std::string_view text) {
  std::string counts;
  std::string_view states;
  if (consume(text, "g")) {
    states = consume_digits(text);
    consume(text, "/");
    counts = text;
  } else if (const auto parts = split(text, '/'); parts.size() == 3) {
    std::string_view rest = parts[2];
    if (!consume(rest, "c")) consume(rest, "g");
    states = consume_digits(rest);
    if (!rest.empty() && rest != "h" && rest != "v") return std::nullopt;
    counts = fmt::format("{}/{}{}", parts[0], parts[1], rest);
  }
  const auto rule = states.empty() ? std::nullopt : parse_counts_rule(counts);
  return rule ? std::optional{with_dying_states(*rule, states)} : std::nullopt;
}

std::optional<AnnotatedName> split_annotated_name(std::string_view text) {
  text = trim(text);
  const std::string lower = to_lower(text);
  const bool is_super = lower.ends_with("super");
  const std::string_view suffix = is_super ? "super" : "history";
  if (!lower.ends_with(suffix)) return std::nullopt;
  text.remove_suffix(suffix.size());
  return AnnotatedName{text.empty() ? "Life" : text,
                       is_super ? RuleKind::super : RuleKind::history};
}

RuleDefinition with_annotations(RuleDefinition rule, RuleKind kind) {
  const std::string_view family = kind == RuleKind::super ? "Super" : "History";
  if (rule.kind == RuleKind::range)
    throw Error(fmt::format("{} cannot be combined with Larger than Life", family));
  if (rule.states != 2) throw Error(fmt::format("{} needs a two-state rule", family));
  refuse_b0(rule, family);
  const int states =
      kind == RuleKind::super ? super_states : static_cast<int>(history_styles.size());
  rule = as_base_for_states(std::move(rule), states);
  rule.kind = kind;
  rule.states = states;
  rule.text = fmt::format("{}{}", rule.text == "B3/S23" ? "Life" : rule.text, family);
  for (int state = 0; const auto& [name, color] : history_styles) {
    rule.state_names[state] = name;
    rule.colors[state++] = color;
  }
  return rule;
}

}  // namespace lifelab
