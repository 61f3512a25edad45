#include "format/detection/line_kinds.hpp"

#include <algorithm>
#include <bitset>
#include <set>

#include <fmt/core.h>

#include "support/text.hpp"

namespace lifelab {
namespace {

bool has_any(std::string_view text, std::string_view characters) {
  // One search of the text for each of a few characters is faster than `find_first_of`.
  return std::ranges::any_of(characters, [&](char c) { return text.find(c) != nowhere; });
}

bool has_only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

void skip_any(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

/// `name = digits`
std::optional<std::string_view> consume_size(std::string_view& text, std::string_view name) {
  if (!consume(text, name)) return std::nullopt;
  skip_any(text, " \t");
  if (!consume(text, "=")) return std::nullopt;
  skip_any(text, " \t+");
  const bool is_negative = consume(text, "-");
  const std::string_view digits = consume_digits(text);
  skip_any(text, " \t,;");
  if (digits.empty()) return std::nullopt;
  return is_negative ? "0" : digits;  // like 0, a negative size says nothing
}

std::optional<RleHeader> header_at(std::string_view text) {
  auto height = consume_size(text, "y");
  const auto width = consume_size(text, "x");
  if (!height) height = consume_size(text, "y");
  if (!width || !height) return std::nullopt;
  // LifeViewer adds where to point its camera.
  for (const std::string_view name : {"h", "v"}) {
    if (std::string_view rest = text; consume_size(rest, name)) text = rest;
  }
  return RleHeader{{}, *width, *height, text};
}

/// A word such as `.O.` or `OOO`, which makes its line a picture row, whatever else is on it.
bool is_drawn(std::string_view word) {
  return word.size() >= 2 && has_only(word, "Oo*@X#.") &&
         (has_any(word, ".") ? has_any(word, word.size() > 2 ? "Oo*@X#" : "O*@#")
                             : word.size() > 2 && has_any(word, "O@"));
}

/// A row such as `DLD` or `False True`, whose marks are letters or words.
bool is_spelled_row(std::string_view line) {
  auto words = words_of(line.substr(0, 200));
  if (line.size() > 200 && !words.empty()) words.pop_back();
  if (!words.empty() && has_any(words[0], "0123456789")) words.erase(words.begin());  // a label
  if (words.size() >= 2 && std::ranges::all_of(words, is_word_mark)) return true;
  std::set<std::string_view> characters;
  std::size_t count = 0;
  for (; !(line = trim(line)).empty() && characters.size() <= 2; ++count)
    characters.insert(consume_mark(line));
  // A short word such as `Bee` has only two letters too.
  const auto is_odd_letter = [](std::string_view character) {
    return is_letter(character[0]) && weight_of(character) == Weight::unknown;
  };
  return characters.size() <= 2 &&
         count >= (std::ranges::any_of(characters, is_odd_letter) ? 5 : 3);
}

}  // namespace

bool is_comment(std::string_view line) {
  line = trim(line);
  if (line.starts_with('!')) return true;
  if (!line.starts_with('#') || is_picture_row(line)) return false;
  // A spreadsheet error value is a field, so its row must not be skipped as a comment either.
  for (const std::string_view error : {"#REF!", "#DIV/0!", "#N/A", "#VALUE!", "#NAME?", "#NUM!"}) {
    if (line.starts_with(error)) return false;
  }
  // `#.q#` is a row with a typo, and must not be skipped as a comment. So are `#a#a` and `# + +`,
  // but not `#C ###` or `# ====`.
  if (is_spelled_row(line) && (is_blank(line[1]) ? is_blank(line[3]) : !is_blank(line[2])))
    return false;
  return is_letter(line[1]) || is_prose(line) ||
         (is_blank(line[1]) && !has_any(line.substr(1), "#"));
}

bool is_bar(std::string_view line) {
  line = trim(line);
  return has_only(line, "#") || (consume(line, "#") && has_only(trim(line), "-_"));
}

bool is_include(std::string_view line) {
  if (!trim(line).starts_with("#I")) return false;
  const auto words = words_of(line);
  return words[0] == "#I" && words.size() >= 2 &&
         std::all_of(words.begin() + 2, words.end(), is_integer);
}

bool is_section_start(std::string_view line) {
  line = trim(line);
  if (consume(line, "#P")) return true;
  if (!consume(line, "#R") && !consume(line, "#A")) return false;
  const auto words = words_of(line);
  return words.empty() || (words.size() == 2 && std::ranges::all_of(words, is_integer));
}

bool is_fence(std::string_view line, bool tildes_are_cells) {
  line = trim(line);
  if (line.starts_with("```") || line == R"(""")") return true;
  if (line.starts_with("~~~") && !tildes_are_cells) {
    // A fence may name a language, and a row such as `~~~OO` has marks.
    const std::string_view rest = line.substr(std::min(line.find_first_not_of("~ "), line.size()));
    return rest.empty() ||
           (is_letter(rest[0]) && rest.find('~') == nowhere && !is_picture_row(rest));
  }
  const auto is_tag = [&](std::string_view tag) {
    return line.size() == tag.size() && to_lower(line) == tag;
  };
  return is_tag("[code]") || is_tag("[/code]") || is_tag("<pre>") || is_tag("</pre>");
}

// Prose has at least two different letters that are not marks, and is not mostly marks. So a row
// with one typo is rejected by its reader instead of being skipped as text.
bool is_prose(std::string_view line) {
  std::bitset<256> letters;  // letters that are not marks or runs
  std::size_t letter_count = 0;
  std::size_t mark_count = 0;
  for (std::string_view rest = line; !rest.empty();) {
    const char c = to_lower(rest.front());
    const Meaning meaning = consume_meaning(rest);
    const bool is_text =
        is_letter(c) || (meaning == Meaning::unknown && static_cast<unsigned char>(c) >= 0x80);
    if (is_text && meaning == Meaning::unknown) letters.set(static_cast<unsigned char>(c));
    letter_count += is_text ? 1 : 0;
    mark_count += !is_text && meaning != Meaning::blank && meaning != Meaning::unknown ? 1 : 0;
  }
  // A picture drawn with custom symbols, such as emoji, has no ASCII letter.
  const bool has_words = std::ranges::any_of(line, is_letter);
  return has_words && letters.count() >= 2 && 2 * letter_count > mark_count && !is_rle_runs(line) &&
         std::ranges::none_of(words_of(line), is_drawn) && !is_spelled_row(line);
}

bool is_rle_runs(std::string_view line) {
  line = trim(line);
  const std::size_t end = line.find('!');
  const std::string_view runs = line.substr(0, end);
  if (has_only(runs, "0123456789bo$BO. \t\\")) {
    return has_any(runs, "boBO") && (end != std::string_view::npos || has_any(runs, "$b23456789"));
  }
  const auto is_run = [](char c) { return is_letter(c) || is_digit(c) || c == '$' || c == '.'; };
  return has_any(runs, "$") && std::ranges::all_of(runs, is_run);
}

std::optional<std::string_view> runs_in_sentence(std::string_view line) {
  constexpr std::string_view signs = "0123456789bo$";
  line = trim(line);
  const std::size_t row_end = line.find('$');
  if (row_end == std::string_view::npos) return std::nullopt;
  const std::size_t before = line.find_last_not_of(signs, row_end);
  if (before == std::string_view::npos || is_letter(line[before]) || line[before] == '.')
    return std::nullopt;
  const std::size_t end = line.find_first_not_of(signs, row_end);
  if (end != std::string_view::npos && line[end] != '!') return std::nullopt;
  if (!is_rle_runs(line.substr(before + 1))) return std::nullopt;
  // If `3b 2o$o!` were cut at its space, the remainder would be a different pattern.
  const auto lead = words_of(line.substr(0, before + 1));
  if (is_blank(line[before]) && is_rle_runs(lead.back())) return std::nullopt;
  return line.substr(before + 1);
}

std::optional<RleHeader> as_rle_header(std::string_view line) {
  constexpr std::size_t longest_lead = 300;
  if (!has_any(line.substr(0, longest_lead), "=") || trim(line).starts_with('#') ||
      trim(line).starts_with('!')) {
    return std::nullopt;
  }
  for (std::size_t start = 0; start < std::min(line.size(), longest_lead); ++start) {
    auto header = header_at(line.substr(start));
    if (!header) continue;
    // Copying a page can join a word to the header, as in `Select allx = 3`.
    if (start != 0 && is_letter(line[start - 1]) && !as_rule_line(header->rest)) continue;
    header->lead = trim(line.substr(0, start));
    // A sentence may mention a size, and then continues with other words.
    std::string_view rest = header->rest;
    const bool continues_as_rle =
        rest.empty() || as_rule_line(rest) || consume(rest, "rule") || is_rle_runs(rest);
    if (continues_as_rle || !std::ranges::any_of(header->lead, is_letter)) return header;
  }
  return std::nullopt;
}

bool starts_a_pattern(std::string_view line) {
  line = trim(line);
  return consume(line, "#Life 1.0") || consume(line, "[M2]") || as_rle_header(line);
}

std::optional<std::string_view> as_rule_line(std::string_view line) {
  line = trim(line);
  if (!consume(line, "rule") && !consume(line, "r")) return std::nullopt;
  line = trim(line);
  return consume(line, "=") ? std::optional{trim(line)} : std::nullopt;
}

std::string describe_character(std::string_view text) {
  const std::string_view character = consume_character(text);
  const std::string shown = printable(character);
  if (!shown.empty() && shown != " ") return fmt::format("'{}'", shown);
  return fmt::format("the byte 0x{:02X}", static_cast<unsigned char>(character.back()));
}

}  // namespace lifelab
