#include "format/rule_text.hpp"

#include "format/detection/line_kinds.hpp"
#include "format/reading.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {

std::optional<Rule> spelled_rule(std::string_view name) try {
  auto rule = parse_spelled_rule(name);
  return rule ? std::optional{RuleDefinition::to_rule(std::move(*rule))} : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

bool is_spelled_rule(std::string_view text) try {
  return spelled_rule(text.substr(0, text.find(':'))) && (parse_rule_and_grid(text), true);
} catch (const Error&) {
  return false;
}

bool RuleLines::holds(std::string_view line) {
  line = trim(line);
  if (starts_rule_file(line)) {
    has_logic_ = false;
    return is_in_rule_ = true;
  }
  if (!is_in_rule_) return false;
  has_logic_ |= line.starts_with("@TABLE") || line.starts_with("@TREE");
  const bool is_pattern =
      starts_a_pattern(line) || (line.find('$') != nowhere && is_rle_runs(line));
  return is_in_rule_ = !is_fence(line) && !(has_logic_ && is_pattern);
}

Rule read_rule_file(Lines& lines, const std::string& name) {
  // Text that is too long is passed unchanged to the parser, which rejects it.
  std::string text{lines.peek(limits::rule_bytes + 1)};
  if (text.size() <= limits::rule_bytes) {
    for (text.clear(); lines.next();) text.append(lines.line()).push_back('\n');
  }
  return RuleDefinition::to_rule(parse_rule_file(text, name));
}

Rule Rule::from_file(const std::filesystem::path& path) {
  Lines lines{file_source(path), path_text(path), {}};
  return read_rule_file(lines, path_text(path));
}

}  // namespace lifelab
