#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "support/environment.hpp"
#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {
namespace {

namespace fs = std::filesystem;
using Folders = std::vector<fs::path>;

[[maybe_unused]] Folders own_folders(const RuleLookup& lookup) {
  Folders folders = folders_in_variable("LIFELAB_RULES");
  folders.insert(folders.begin(), lookup.folders.begin(), lookup.folders.end());
  return folders;
}

/// Golly's rule folders that exist: the user's first, then the built-in one.
[[maybe_unused]] Folders golly_folders() {
  const fs::path home{environment_variable("HOME")};
  Folders folders{home / ".golly/Rules",
                  home / "Library/Application Support/Golly/Rules",
                  fs::path{environment_variable("APPDATA")} / "Golly/Rules",
                  "/usr/local/share/golly/Rules",
                  "/usr/share/golly/Rules",
                  "/Applications/Golly/Rules"};
  std::error_code ignored;
  std::erase_if(folders, [&](const fs::path& folder) {
    return !folder.is_absolute() || !fs::is_directory(folder, ignored);
  });
  return folders;
}

/// A pattern from a case-insensitive system may differ in case from the file name.
fs::path in_any_case(const fs::path& folder, const std::string& file) {
  std::error_code ignored;
  fs::path path = folder / file;
  for (fs::directory_iterator entry{folder, ignored}, end;
       entry != end && !fs::exists(path, ignored); entry.increment(ignored)) {
    if (to_lower(path_text(entry->path().filename())) == to_lower(file)) path = entry->path();
  }
  return path;
}

[[maybe_unused]] std::optional<Rule> rule_in(const Folders& folders, std::string_view name) {
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    for (const char* extension : {".rule", ".table", ".tree"}) {
      const fs::path path = in_any_case(folder, std::string{name} + extension);
      if (fs::is_regular_file(path, ignored)) return Rule::from_file(path);
    }
  }
  return std::nullopt;
}

std::optional<Rule> own_rule(std::string_view name, const RuleLookup& lookup) {
  if constexpr (has_files) {
    if (is_rule_file_name(name)) return rule_in(own_folders(lookup), name);
  }
  return std::nullopt;
}

std::optional<Rule> rule_named(std::string_view name, const RuleLookup& lookup) {
  if (auto rule = own_rule(name, lookup)) return rule;
  for (const Rule& rule : builtin_rules()) {
    if (name_key(rule.to_string()) == name_key(name) && name.find_first_of("/\\.") == nowhere)
      return rule;
  }
  if constexpr (has_files) {
    if (is_rule_file_name(name)) return rule_in(golly_folders(), name);
  }
  return std::nullopt;
}

[[noreturn]] void refuse_missing(std::string_view name, const RuleLookup& lookup) {
  refuse_foreign_rule(name);
  if (to_lower(name).ends_with(".rule"))
    throw Error("a rule has a name, not a path; leave out .rule, and give the folder as --rules");
  std::vector<std::string> names = rule_names();
  for (const Rule& rule : builtin_rules()) names.push_back(rule.to_string());
  const auto guess = near_miss(name, names);
  std::string cause = "no such rule" + (guess ? fmt::format("; did you mean {}?", *guess) : ";");
  if (!is_rule_file_name(name)) throw Error(guess ? cause : cause + " write it like B3/S23");
  cause += fmt::format(" {}here is no {}.rule ", guess ? 'T' : 't', abbreviate(name));
  if constexpr (has_files) {
    cause += "among the built-in rules";
    const char* joint = ", nor in";
    for (const Folders& folders : {own_folders(lookup), golly_folders()}) {
      for (const fs::path& folder : folders)
        cause += fmt::format("{} '{}'", std::exchange(joint, " or"), printable(path_text(folder)));
    }
    throw Error(cause + "; give its folder with --rules or LIFELAB_RULES");
  } else {
    throw Error(cause + "here; open that file first, or paste it after the pattern");
  }
}

Rule parse_or_look_up(std::string_view text, const RuleLookup& lookup) {
  if (auto rule = lookup.known_as(text)) return *rule;
  try {
    if (auto rule = parse_spelled_rule(text)) return RuleDefinition::to_rule(std::move(*rule));
  } catch (const Error&) {
    // A file's name may look like a malformed rule.
    if (auto rule = rule_named(text, lookup)) return *rule;
    throw;
  }
  if (auto rule = rule_named(text, lookup)) return *rule;
  if (lookup.last_resort && is_rule_file_name(text)) {
    if (auto rule = RuleLookup{lookup.last_resort()}.known_as(text)) return *rule;
  }
  const auto annotated = split_annotated_name(text);
  const auto base = annotated ? rule_named(annotated->base, lookup) : std::nullopt;
  if (!annotated || !base || base->states() > 2) refuse_missing(text, lookup);
  // Once spelled out, the rule no longer needs its file.
  const Rule spelled = Rule::from_table(RuleDefinition::of(*base).table);
  return RuleDefinition::to_rule(with_annotations(RuleDefinition::of(spelled), annotated->kind));
}

}  // namespace

bool is_rule_file_name(std::string_view name) {
  const auto is_allowed = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view{"-_+.'()"}.find(c) != nowhere;
  };
  return !name.empty() && name.size() < 250 && name.front() != '.' &&
         std::ranges::all_of(name, is_allowed);
}

std::optional<Rule> RuleLookup::known_as(std::string_view name) const {
  for (const Rule& rule : known) {
    if (to_lower(rule.to_string()) == to_lower(name)) return rule;
  }
  // Golly has no aliases, so a pattern that says `Maze` next to a Maze.rule means that file.
  const auto spelling = spelling_of_alias(name);
  return spelling && spelling != Rule{}.to_string() ? own_rule(name, *this) : std::nullopt;
}

RuleLookup RuleLookup::beside(const fs::path& pattern) const {
  RuleLookup lookup = *this;
  lookup.folders.insert(lookup.folders.begin(),
                        pattern.has_parent_path() ? pattern.parent_path() : ".");
  return lookup;
}

Rule find_rule(std::string_view text, const RuleLookup& lookup) {
  if (text.find('\n') != nowhere && text.find("@RULE") != nowhere)
    return RuleDefinition::to_rule(parse_rule_file(text, "the rule's text"));
  try {
    return parse_or_look_up(trim(text), lookup);
  } catch (const ParseError&) {
    throw;  // the error already names the rule's file
  } catch (const Error& error) {
    throw Error(fmt::format("rule {}: {}", quote(text), error.what()));
  }
}

RuleAndGrid look_up_rule_and_grid(std::string_view text, const RuleLookup& lookup) {
  const std::size_t colon = text.find("@RULE") == nowhere ? text.find(':') : nowhere;
  const Rule rule = find_rule(trim(text.substr(0, colon)), lookup);
  if (colon == nowhere || trim(text.substr(colon + 1)).empty()) return {rule};
  return {rule, Grid{text.substr(colon + 1)}};
}

Rule::Rule(std::string_view text) : Rule(find_rule(text, {})) {}

RuleAndGrid parse_rule_and_grid(std::string_view text, const std::vector<fs::path>& rules) {
  return look_up_rule_and_grid(text, {.folders = rules});
}

}  // namespace lifelab
