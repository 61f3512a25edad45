// Lists and filters the names. Every fact comes from the table, so no pattern is opened or run.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <numeric>

#include "format/names/builtin.hpp"
#include "format/names/own_patterns.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// In the order of `PatternKind`.
constexpr std::array<std::string_view, 8> pattern_kinds{
    "still-life", "oscillator", "spaceship", "gun", "puffer", "methuselah", "settles", "grows"};

PatternKind pattern_kind_named(std::string_view name) {
  const std::string key = name_key(name);
  for (std::size_t i = 0; i < pattern_kinds.size(); ++i) {
    const std::string own = name_key(pattern_kinds[i]);
    if (key == own || key == own + 's') return static_cast<PatternKind>(i);
  }
  throw Error(quote(name) +
              " is not a kind of pattern; choose still-life, oscillator, spaceship, gun, puffer, "
              "methuselah, settles or grows");
}

bool has_kind(const NameRow& row, PatternKind kind) {
  using enum PatternKind;
  return row.kind == kind || (kind == settles && row.settles()) ||
         (kind == grows && (row.kind == gun || row.kind == puffer));
}

/// A speed in lowest terms. A part that was left out is 0 or empty.
struct PatternSpeed {
  int along = 0;
  int across = 0;
  int generations = 0;
  std::string direction{};

  /// Whether `speed` agrees with all the parts that this one has.
  [[nodiscard]] bool admits(const PatternSpeed& speed) const {
    const bool is_as_fast =
        std::int64_t{along} * speed.generations == std::int64_t{speed.along} * generations;
    return is_as_fast && speed.direction.starts_with(direction) &&
           (along == 0 || across == speed.across || (across == 0 && speed.across == speed.along));
  }
};

/// Parses `2c/7`, `(2,1)c/6`, `diagonal`, `c/4 diagonal` or `c/4d`.
PatternSpeed parse_pattern_speed(std::string_view text) {
  std::string lower = to_lower(text);
  std::erase_if(lower, is_blank);
  std::string_view rest = lower;
  const auto number = [&] {
    const std::string_view digits = consume_digits(rest);
    return digits.empty() ? 1 : parse_number<int>(digits).value_or(0);
  };
  PatternSpeed speed;
  bool is_valid = !rest.empty();
  if (rest.find('c') != nowhere) {
    const bool is_pair = consume(rest, "(");
    const int first = number();
    const int second = is_pair && consume(rest, ",") ? number() : 0;
    is_valid = consume(rest, is_pair ? ")c" : "c");
    const int generations = consume(rest, "/") ? number() : 1;
    is_valid = is_valid && generations != 0 && (first != 0 || second != 0) && !lower.ends_with('/');
    const int common = is_valid ? std::gcd(std::gcd(first, second), generations) : 1;
    speed = {std::max(first, second) / common, std::min(first, second) / common,
             generations / common};
    if (is_pair && rest.empty() && speed.across == 0) rest = "orthogonal";
  }
  constexpr std::array<std::string_view, 3> directions{"orthogonal", "diagonal", "oblique"};
  const auto direction = std::ranges::find_if(
      directions, [&](std::string_view known) { return known.starts_with(rest); });
  if (!is_valid || direction == directions.end())
    throw Error(quote(text) + " is not a speed such as c/2, 2c/7, c/4 diagonal or (2,1)c/6");
  if (!rest.empty()) speed.direction = *direction;
  if (speed.direction == "diagonal") speed.across = speed.along;
  return speed;
}

PatternEntry entry_of(const NameRow& row) {
  PatternEntry entry{
      .name = listed_name(row),
      .full_name = std::string{row.name},
      .kind = std::string{pattern_kinds.at(static_cast<std::size_t>(row.kind))},
      .speed = std::string{row.speed},
      .rule = std::string{row.customary.rule.empty() ? "B3/S23" : row.customary.rule},
      .description = description_of(row)};
  if (!row.settles() && row.generations != 0) entry.period = row.generations;
  return entry;
}

std::vector<PatternEntry> builtin_patterns(const PatternFilter& filter) {
  if (filter.period && *filter.period < 1) throw Error("a period must be 1 or more");
  const bool is_any_kind = filter.kind.empty();
  const PatternKind kind = is_any_kind ? PatternKind{} : pattern_kind_named(filter.kind);
  const bool is_any_speed = filter.speed.empty();
  const PatternSpeed speed = is_any_speed ? PatternSpeed{} : parse_pattern_speed(filter.speed);
  std::vector<PatternEntry> entries;
  for (const NameRow& row : name_table()) {
    if ((is_any_kind || has_kind(row, kind)) &&
        (!filter.period || (!row.settles() && row.generations == *filter.period)) &&
        (is_any_speed || (!row.speed.empty() && speed.admits(parse_pattern_speed(row.speed)))) &&
        (entries.empty() || entries.back().full_name != row.name))
      entries.push_back(entry_of(row));
  }
  return entries;
}

}  // namespace

std::vector<PatternEntry> patterns(const PatternFilter& filter,
                                   [[maybe_unused]] const Control& control) {
  std::vector<PatternEntry> entries = builtin_patterns(filter);
  if constexpr (has_files) {
    if (filter.kind.empty() && !filter.period && filter.speed.empty())
      std::ranges::move(own_patterns(control), std::back_inserter(entries));
  }
  return entries;
}

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (PatternEntry& entry : builtin_patterns({})) names.push_back(std::move(entry.name));
  return names;
}

}  // namespace lifelab
