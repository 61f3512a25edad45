// The rule file parser is in a lower layer. These functions pass it decoded, normalized text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lifelab/rule.hpp>

#include "format/streams/lines.hpp"

namespace lifelab {

/// Returns nothing if `name` is not a valid rule string.
std::optional<Rule> spelled_rule(std::string_view name);
/// Whether `text` is a rule in some notation, with or without a grid.
bool is_spelled_rule(std::string_view text);

/// Reads all of `lines`. `name` identifies them in messages.
Rule read_rule_file(Lines& lines, const std::string& name);

/// Identifies which lines belong to a rule file, which forum posts put before or after the pattern.
class RuleLines {
 public:
  /// Must be given the lines in order.
  bool holds(std::string_view line);

 private:
  bool is_in_rule_ = false;
  bool has_logic_ = false;  // a pattern before the table or tree is the rule's own example
};

}  // namespace lifelab
