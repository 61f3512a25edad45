#include "format/names/builtin.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lifelab/file.hpp>

#include "format/codecs/apgcode.hpp"
#include "format/names/own_patterns.hpp"
#include "format/names/spelling.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {
namespace {

World cells_of_row(const NameRow& row) {
  const Customary& customary = row.customary;
  if (!customary.rule.empty())
    return from_text(customary.rle,
                     {.rule = find_rule(customary.rule, {.known = builtin_rules()})});
  if (!customary.rle.empty()) return from_text(customary.rle);
  if (row.recognition == Recognition::by_run) return from_text(row.code);
  const char* prefix = row.recognition == Recognition::by_shape ? "xp1_" : "";
  return decode_apgcode(prefix + std::string{row.code});
}

}  // namespace

const NameRow* find_name_row(std::string_view name) {
  const TypedName typed{name};
  const auto table = name_table();
  const auto found = std::ranges::find_if(table, [&](const NameRow& row) {
    return typed.means(row.customary.short_name) || typed.means(row.name);
  });
  return found != table.end() ? &*found : nullptr;
}

std::string listed_name(const NameRow& row) {
  return hyphenated(row.customary.short_name.empty() ? row.name : row.customary.short_name);
}

std::string description_of(const NameRow& row) {
  if (!row.customary.description.empty()) return std::string{row.customary.description};
  switch (row.kind) {
    case PatternKind::still_life:
      return fmt::format("A still life of {} cells", row.code.substr(2, row.code.find('_') - 2));
    case PatternKind::oscillator:
      return fmt::format("An oscillator of period {}", row.generations);
    case PatternKind::spaceship:
      return fmt::format("A spaceship of period {}, {}", row.generations, row.speed);
    case PatternKind::gun:
      return fmt::format("A gun of period {}", row.generations);
    case PatternKind::puffer:
      return fmt::format("A puffer of period {}, {}", row.generations, row.speed);
    case PatternKind::methuselah:
    case PatternKind::settles:
      return fmt::format("Settles in generation {}", row.generations);
    case PatternKind::grows:
      break;
  }
  return "Grows for ever";
}

World world_of_row(const NameRow& row) {
  return cells_of_row(row).with_info({.name = listed_name(row), .comments = {description_of(row)}});
}

std::optional<std::string> suggest_pattern(std::string_view name) {
  const std::vector<PatternEntry> entries = patterns();
  std::vector<std::string> names;
  names.reserve(2 * entries.size());
  for (const PatternEntry& entry : entries)
    names.insert(names.end(), {entry.name, entry.full_name});
  const auto nearest = near_miss(name, names);
  if (!nearest) return std::nullopt;
  const auto index = static_cast<std::size_t>(std::ranges::find(names, *nearest) - names.begin());
  return entries[index / 2].name;
}

World builtin(std::string_view name, const Control& control) {
  if (const NameRow* row = find_name_row(name)) return world_of_row(*row);
  if constexpr (has_files) {
    if (const auto file = find_own_pattern(name, control)) return load(*file, {}, control);
  }
  const auto guess = suggest_pattern(name);
  throw Error(fmt::format("{} is not a built-in pattern{}", quote(name),
                          guess ? fmt::format("; did you mean {}?", *guess) : ""));
}

}  // namespace lifelab
