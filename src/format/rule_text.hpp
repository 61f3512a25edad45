// A rule file's parser lies in a lower layer. This gives it the text, decoded and tidied.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lifelab/rule.hpp>

#include "format/streams/lines.hpp"

namespace lifelab {

/// Nothing if `name` is in no notation, or faulty.
std::optional<Rule> spelled_rule(std::string_view name);
/// Whether `text` is a rule in some notation, with or without a grid.
bool is_spelled_rule(std::string_view text);

/// Reads all of `lines`. `name` stands for them in messages.
Rule read_rule_file(Lines& lines, const std::string& name);

/// Tells which lines belong to a rule file, which forum posts put before or after the pattern.
class RuleLines {
 public:
  /// Must be given the lines in order.
  bool holds(std::string_view line);

 private:
  bool is_in_rule_ = false;
  bool has_logic_ = false;  // before its table or tree, a pattern is the rule's own example
};

/// Reads a rule file that stood among `lines`, where prose may have followed it. Throws `Error`.
Rule read_posted_rule(std::string_view text, const Lines& lines);

}  // namespace lifelab
