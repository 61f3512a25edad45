#include "format/boards/marks.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "support/text.hpp"

namespace lifelab {
namespace {

struct MarksOfWeight {
  Weight weight;
  std::string_view marks;
};

constexpr std::array<MarksOfWeight, 6> known_marks{{
    {Weight::dead, ". - _ · ⋅ false dead off"},
    {Weight::hollow, "0 □ ▢ ◻ ○ ◯ ░"},
    {Weight::likely_dead, "b d D f F n N ~ -1"},
    {Weight::likely_live, "+ a A l L t T y Y ⬛"},
    {Weight::ring, "O o"},
    {Weight::live, "* @ X x # 1 █ ■ ◼ ● ▓ true alive live on"},
}};

/// Nearly all marks are one byte long, and large files need those looked up quickly.
constexpr auto weight_of_byte = [] {
  std::array<Weight, 256> weights{};
  weights.fill(Weight::unknown);
  for (const auto& [weight, marks] : known_marks) {
    for (std::size_t start = 0; start < marks.size();) {
      const std::size_t end = std::min(marks.find(' ', start), marks.size());
      if (end == start + 1) weights[static_cast<unsigned char>(marks[start])] = weight;
      start = end + 1;
    }
  }
  return weights;
}();

}  // namespace

Weight weight_of(std::string_view mark) {
  if (mark.size() == 1) return weight_of_byte[static_cast<unsigned char>(mark[0])];
  static const auto weights = [] {
    std::map<std::string_view, Weight> all;
    for (const auto& [weight, marks] : known_marks) {
      for (const std::string_view known : words_of(marks)) all[known] = weight;
    }
    return all;
  }();
  const auto found = weights.find(to_lower(mark.substr(0, 8)));
  return found == weights.end() ? Weight::unknown : found->second;
}

Meaning usual_meaning(Weight weight) {
  if (weight <= Weight::hollow) return Meaning::dead;
  return weight >= Weight::ring ? Meaning::live : Meaning::unknown;
}

std::string_view consume_mark(std::string_view& row) {
  const std::string_view character = consume_character(row);
  if (character.size() > 1) consume(row, "\uFE0F");  // asks for it to be shown as an emoji
  return character;
}

Meaning consume_meaning(std::string_view& row) {
  const std::string_view character = consume_mark(row);
  return is_blank(character.front()) ? Meaning::blank : usual_meaning(weight_of(character));
}

bool is_picture_row(std::string_view line) {
  while (!line.empty()) {
    if (consume_meaning(line) == Meaning::unknown) return false;
  }
  return true;
}

std::optional<int> higher_state(std::string_view mark, int states) {
  const bool is_capital = mark.size() == 1 && mark[0] >= 'A' && mark[0] < 'X' && mark[0] != 'O';
  const int state = is_capital ? mark[0] - 'A' + 1 : parse_number<int>(mark).value_or(0);
  // A number above the rule's states is reported later, but such a letter may be a mark like `T`.
  const bool is_state = states > 2 && state >= 2 && state < (is_capital ? states : 256);
  return is_state ? std::optional{state} : std::nullopt;
}

bool are_states(std::span<const std::string_view> fields, int states) {
  return std::ranges::all_of(fields, [&](std::string_view field) {
    field = without_zero_fraction(field);
    return is_digits(field) && (field.size() == 1 || field[0] != '0') &&
           parse_number<int>(field).value_or(states) < states;
  });
}

std::string_view without_zero_fraction(std::string_view field) {
  std::string_view number = field;
  if (number.ends_with("e+00") || number.ends_with("E+00")) number.remove_suffix(4);
  const std::size_t point = std::min(number.find_first_of(".,"), number.size());
  const bool is_whole =
      is_integer(number.substr(0, point)) && number.find_first_not_of('0', point + 1) == nowhere;
  return is_whole ? number.substr(0, point) : field;
}

bool is_integer(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return is_digits(text);
}

bool is_word_mark(std::string_view field) {
  return field.size() > 1 && is_letter(field[0]) && weight_of(field) != Weight::unknown;
}

char separator_of(std::string_view line) {
  if (line.find(';') != nowhere) return ';';
  // Try the comma last, because alongside another separator it may be a decimal comma.
  if (trim(line).find('\t') != nowhere && line.find(",\t") == nowhere) return '\t';
  if (line.find(',') != nowhere) return ',';
  return line.find('\t') != nowhere ? '\t' : ' ';
}

std::vector<std::string_view> fields_of(std::string_view line, char separator) {
  std::vector<std::string_view> fields = separator == ' ' ? words_of(line) : split(line, separator);
  for (std::string_view& field : fields) {
    field = trim(field);
    if (field.size() >= 2 && field.front() == field.back() &&
        (field.front() == '"' || field.front() == '\'')) {
      field = trim(field.substr(1, field.size() - 2));
    }
  }
  return fields;
}

bool is_csv_row(std::string_view line) {
  line = line.substr(0, 1000);
  const char separator = separator_of(line);
  if (separator == ' ') return false;
  int values = 0;
  int others = 0;
  for (const std::string_view field : fields_of(line, separator)) {
    const std::string_view mark = without_zero_fraction(field);
    const bool is_value = weight_of(mark) != Weight::unknown ||
                          (is_integer(mark) && !is_picture_row(mark)) ||
                          (character_length(mark) == mark.size() && name_key(mark).empty());
    if (!field.empty()) ++(is_value ? values : others);
  }
  return values >= others;
}

}  // namespace lifelab
