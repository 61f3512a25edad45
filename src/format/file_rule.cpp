#include "format/file_rule.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "format/codecs/codecs.hpp"
#include "format/detection/line_kinds.hpp"
#include "format/golly_rules.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// Finds the file for the rule `name` in `files`; empty if there is none.
std::string_view rule_file_for(std::string_view name, std::string_view files) {
  while (!files.empty()) {
    const std::string_view file =
        files.substr(0, std::min(files.find("\n@RULE"), files.size() - 1) + 1);
    const auto words = words_of(file.substr(0, file.find('\n')));
    if (words.size() > 1 && to_lower(words[1]) == to_lower(name)) return file;
    files.remove_prefix(file.size());
  }
  return {};
}

/// Whether the line is clearly not part of a table or a tree, even a malformed one.
bool is_outside_rule(std::string_view line) {
  if (line.empty() || line.starts_with('#') || line.starts_with("[[")) return true;
  const auto words = words_of(line);
  return is_prose(line) && line.find_first_of("{=@") == nowhere && !is_digit(line.front()) &&
         !is_digits(words.back()) && 2 * std::ranges::count(line, ',') < std::ssize(words);
}

/// Reads a rule file embedded in `lines`, possibly followed by prose. Throws `Error`.
Rule read_posted_rule(std::string_view text, const Lines& lines) try {
  return RuleDefinition::to_rule(parse_rule_file(text, "its @RULE"));
} catch (const ParseError& error) {
  if (error.line() == 0) throw;
  const auto all = split(text, '\n');
  const auto rest = std::span{all}.subspan(static_cast<std::size_t>(error.line() - 1));
  if (!std::ranges::all_of(rest, is_outside_rule)) {
    // The line number is relative to `@RULE`, so the line's text locates the error better.
    const char* cause = error.what() + at_line(error.file(), error.line(), 0, "").size();
    throw Error(fmt::format("its @RULE, at {}: {}", quote(rest.front()), cause));
  }
  lines.warn(0, fmt::format("the text after the rule is ignored, from {} on", quote(rest.front())));
  const std::string_view rule = text.substr(0, rest.front().data() - text.data());
  return RuleDefinition::to_rule(parse_rule_file(rule, error.file()));
}

}  // namespace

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

void FileRule::take(std::string_view text, bool may_be_from_0_2) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  name_ = trim(text.substr(0, colon));
  line_ = lines_.number();
  // A rule file may also be called Maze or LifeHistory, and then it takes precedence.
  const bool has_file =
      file_follows || !rule_file_for(name_, files_).empty() || lookup_.known_as(name_);
  spelled_ =
      has_file ? std::nullopt : spelled_rule(may_be_from_0_2 ? as_meant_by_0_2(name_) : name_);
  // Whatever rule an unknown `FooHistory` is built on, its odd states are the live ones.
  if (!spelled_ && !has_file && given_ && given_->states() == 2 && split_annotated_name(name_))
    spelled_ = Rule{"LifeSuper"};
  try {
    if (!spelled_ && !given_ && !is_rule_file_name(name_))
      find_rule(name_, lookup_);  // to fail early
    if (const auto suffix = trim(text.substr(colon)); suffix.size() > 1)
      grid = Grid{suffix.substr(1)};
  } catch (const Error& error) {
    lines_.fail(error.what());
  }
}

void FileRule::take_file_line(std::string_view line) {
  files_.append(trim(line)).push_back('\n');
  if (files_.size() > limits::rule_bytes)
    lines_.fail("the rule is longer than the limit of " + describe_bytes(limits::rule_bytes));
}

int FileRule::states() const {
  // Letters are interpreted under the file's own rule, even if the pattern will run under another.
  if (!is_named() && given_) return given_->states();
  return spelled_ ? spelled_->states() : most_states;
}

void FileRule::check_files() const {
  if (file_follows && files_.find(end_of_rule) == nowhere) {
    lines_.fail(
        fmt::format("the rule below the pattern lacks its last line, '{}'; the file was cut short",
                    end_of_rule));
  }
  if (!is_named() && !given_ && has_files()) {
    const auto words = words_of(std::string_view{files_}.substr(0, files_.find('\n')));
    lines_.fail_at(0,
                   fmt::format("the file has a @RULE, but the pattern names no rule; add 'rule = "
                               "{}' to its header",
                               abbreviate(words.at(1))));
  }
}

Rule FileRule::resolve() const try {
  if (given_ && (given_->states() == 2 || !has_folded_states || !spelled_)) return *given_;
  const std::string_view file = rule_file_for(name_, files_);
  if (!spelled_) return file.empty() ? find_rule(name_, lookup_) : read_posted_rule(file, lines_);
  // The cells were read under the spelled rule, but a rule file of that name may follow them. One
  // with only colors or icons leaves the rule as it is.
  const bool has_logic = file.find("@TABLE") != nowhere || file.find("@TREE") != nowhere;
  const Rule late = has_logic ? read_posted_rule(file, lines_) : *spelled_;
  if (late == *spelled_) return given_.value_or(*spelled_);
  if (late.states() == 2 || !has_folded_states) return given_.value_or(late);
  throw Error(
      fmt::format("the cells were read for the usual {}, and a different @RULE of that "
                  "name follows them; put it before the pattern",
                  abbreviate(name_)));
} catch (const Error& error) {
  lines_.fail_at(line_, error.what());
}

std::optional<Rule> FileRule::own() const try {
  FileRule alone = *this;
  alone.given_.reset();
  return alone.resolve();
} catch (const Error&) {
  return std::nullopt;
}

Rule FileRule::for_states_under(const Rule& chosen) const {
  // Read History's and Super's annotations as states; `with_rule` then keeps the live cells.
  return spelled_ && RuleDefinition::of(*spelled_).has_annotations() && chosen.states() == 2
             ? *spelled_
             : chosen;
}

World FileRule::as_spelled(const World& world) const {
  return as_meant_by_0_2(name_) != name_ ? with_spelling(world, name_) : world;
}

Pattern FileRule::from_rle(Pattern pattern, bool has_cxrle) const try {
  if (!spelled_ || (has_cxrle && name_ == spelled_->to_string())) return pattern;
  if (!given_) check_runs_as_in_golly(*spelled_, grid);
  return from_golly(std::move(pattern), *spelled_);
} catch (const Error& error) {
  lines_.fail_at(line_, error.what());
}

}  // namespace lifelab
