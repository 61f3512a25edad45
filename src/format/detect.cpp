#include "format/detect.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "format/apgcode.hpp"
#include "format/csv.hpp"
#include "format/line_kinds.hpp"
#include "format/reading.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view what;
};

constexpr std::array<Signature, 11> binary_files{{
    {"PK\3\4", "a zip archive (or a spreadsheet); unpack it, or export it as CSV"},
    {"\x1F\x8B", "gzipped twice; unpack it once"},
    {"BZh9", "a bzip2 archive; unpack it first"},
    {"\xFD\x37zXZ", "an xz archive; unpack it first"},
    {"\x28\xB5\x2F\xFD", "a zstd archive; unpack it first"},
    {"7z\xBC\xAF", "a 7z archive; unpack it first"},
    {"\x89PNG", "a PNG image; convert it to PBM"},
    {"GIF8", "a GIF image; convert it to PBM"},
    {"\xFF\xD8\xFF", "a JPEG image; convert it to PBM"},
    {"%PDF", "a PDF document, not a pattern"},
    {"{\\rtf", "a rich-text document; save it as plain text"},
}};

constexpr std::string_view web_page =
    "HTML, not a pattern; download the raw file, not the page about it";
constexpr std::array<Signature, 9> other_texts{{
    {"<!doctype", web_page},
    {"<html", web_page},
    {"<head", web_page},
    {"<body", web_page},
    {"<?xml", "XML, not a pattern"},
    {"@RULE", "a rule table, and rule tables do not run"},
    {"n_states:", "a rule table, and rule tables do not run"},
    {"#MCell", "an MCell file; save it as RLE with Golly"},
    {"#!", "a script, not a pattern"},
}};

/// Whether the file is a PBM image. Refuses the other files that are no text.
bool check_signature(Lines& lines) {
  const std::string_view start = lines.peek(1024);
  for (const auto& [signature, what] : binary_files) {
    if (start.starts_with(signature)) lines.fail_at(0, fmt::format("it is {}", what));
  }
  if (start.size() > 2 && start[0] == 'P' &&
      " \t\r\n#"sv.find(start[2]) != std::string_view::npos) {
    const std::string_view size =
        start.substr(std::min(start.find_first_not_of(" \t\r\n", 2), start.size() - 1));
    const bool is_image = size[0] == '#' || is_digit(size[0]);  // and not a title like "P4 gun"
    if (is_image && (start[1] == '1' || start[1] == '4')) return true;
    if (is_image && start[1] >= '2' && start[1] <= '6') {
      lines.fail_at(0, "it is a grey or color image; convert it to black-and-white PBM");
    }
  }
  if (start.find('\0') != std::string_view::npos)
    lines.fail_at(0, "it is a binary file, not a pattern");
  return false;
}

/// What the first lines of a file hold, if none of them announces its format.
struct Survey {
  std::optional<Detection> announced;
  std::vector<std::string> data;  // the first lines that are neither comments nor prose
  std::uint64_t first_data = 0;
  std::uint64_t blank_rows = 0;
  std::uint64_t first_prose = 0;
  std::uint64_t first_block = 0;     // a `#P` before the data
  std::uint64_t first_sentence = 0;  // with runs in it, before the data
  bool sentence_is_open = false;     // its runs have no `!` yet
  bool has_comments = false;
};

std::optional<Detection> announcement(const Lines& lines, bool after_data) {
  std::string_view line = trim(lines.line());
  if (as_rle_header(line)) return Detection{Format::rle, lines.number()};
  if (after_data) return std::nullopt;
  if (looks_like_apgcode(line) && words_of(line).size() == 1 &&
      line.find('.') == std::string_view::npos) {
    return Detection{.format = Format::rle, .first_line = lines.number(), .is_apgcode = true};
  }
  if (consume(line, "[M2]")) return Detection{Format::macrocell, lines.number() + 1};
  if (consume(line, "#Life 1.05")) return Detection{Format::life105, lines.number() + 1};
  if (consume(line, "#Life 1.06")) return Detection{Format::life106, lines.number() + 1};
  for (const auto& [signature, what] : other_texts) {
    if (consume(line, signature)) lines.fail_at(0, fmt::format("it is {}", what));
  }
  return std::nullopt;
}

Survey survey(Lines& lines, bool hashes_are_cells) {
  // A line that looks like data may be part of the prose before an RLE header, so look further.
  constexpr std::size_t enough_lines = 200;
  constexpr std::size_t enough_bytes = 1 << 20;
  Survey found;
  bool after_prose = false;
  while (found.data.size() < enough_lines &&
         lines.bytes_ahead() < (found.data.empty() ? limits::comment_bytes : enough_bytes) &&
         lines.next()) {
    found.announced = announcement(lines, !found.data.empty());
    if (found.announced) break;
    const std::string_view line = lines.line().substr(0, enough_bytes);
    const bool is_text = is_fence(line) || (is_prose(line) && !is_comment(line) &&
                                            !is_csv_header(line) && !is_csv_row(line));
    const bool is_remark =
        is_comment(line) || (!hashes_are_cells && trim(line).starts_with('#') && !is_csv_row(line));
    const bool is_data = !is_text && !is_remark && !trim(line).empty();
    if (is_data && found.data.empty()) found.first_data = lines.number();
    if (is_data) found.data.emplace_back(line);
    if (!found.data.empty()) continue;

    if (found.first_block == 0 && trim(line).starts_with("#P")) found.first_block = lines.number();
    if (found.first_prose == 0 && is_text && !is_fence(line)) found.first_prose = lines.number();
    if (const auto runs = is_text ? runs_in_sentence(line) : std::nullopt;
        runs && found.first_sentence == 0) {
      found.first_sentence = lines.number();
      found.sentence_is_open = runs->find('!') == std::string_view::npos;
    }
    found.has_comments |= is_remark;
    if (!trim(line).empty()) after_prose = is_text;
    found.blank_rows = trim(line).empty() && !after_prose ? found.blank_rows + 1 : 0;
  }
  return found;
}

/// Two columns of zeros and ones could be a narrow picture too, but only that can repeat a line.
bool are_coordinates(const std::vector<std::string>& data, const Lines& lines) {
  const auto first = words_of(data.front());
  if (first.size() != 2 || !std::ranges::all_of(first, is_integer)) return false;
  std::set<std::vector<std::string_view>> seen;
  bool could_be_cells = true;
  bool could_be_marks = true;
  for (const std::string& line : data) {
    const auto words = words_of(line);
    could_be_cells &= words.size() == 2 && seen.insert(words).second;
    for (const std::string_view word : words) {
      if (word.find_first_not_of("01") != std::string_view::npos) return true;
      could_be_cells &= word.size() == 1 || word[0] != '0';
      could_be_marks &= word.size() == 1;
    }
  }
  if (could_be_cells && could_be_marks) {
    lines.warn(0, "the lines are read as x y pairs; for a picture, draw with . and O");
  }
  return could_be_cells;
}

/// A first line such as `ooo` is a picture's row as well, so a later one may have to decide.
bool are_runs(const std::vector<std::string>& data) {
  if (is_rle_runs(data.front())) return true;
  return data.front().find_first_not_of("0123456789bo$ \t") == std::string::npos &&
         std::ranges::any_of(data, is_rle_runs);
}

}  // namespace

Detection detect_format(Lines& lines) {
  if (check_signature(lines)) return {Format::pbm};
  Survey found = lines.look_ahead([&] { return survey(lines, false); });
  if (found.announced) return *found.announced;
  // Lines such as `###` are cells, unless the other lines have live marks of another kind.
  const auto has = [&](const char* signs) {
    return std::ranges::any_of(found.data, [&](const std::string& line) {
      return line.find_first_of(signs) != std::string::npos;
    });
  };
  const bool hashes_are_cells = has("#") || !has("Oo*@Xx123456789,;$");
  if (hashes_are_cells) found = lines.look_ahead([&] { return survey(lines, true); });
  if (found.announced) return *found.announced;
  if (found.first_sentence != 0 &&
      (found.sentence_is_open ? found.first_data == found.first_sentence + 1
                              : found.data.empty())) {
    lines.warn(found.first_prose, "the text before the pattern is ignored");
    return {Format::rle, found.first_sentence};
  }
  if (found.data.empty()) {
    if (found.first_prose != 0)
      lines.fail_at(found.first_prose, "this is text, and no pattern follows it");
    lines.fail_at(
        0, found.has_comments ? "the file has comments but no pattern" : "the file is empty");
  }
  if (found.first_prose != 0)
    lines.warn(found.first_prose, "the text before the pattern is ignored");
  if (is_csv_header(found.data.front())) return {Format::csv, found.first_data};
  if (are_coordinates(found.data, lines)) return {Format::life106, found.first_data};
  if (are_runs(found.data)) return {Format::rle, found.first_data};
  if (is_csv_row(found.data.front())) return {Format::csv, found.first_data};
  if (found.first_block != 0) return {Format::life105, found.first_block};
  return {Format::cells, found.first_data, found.blank_rows, hashes_are_cells};
}

}  // namespace lifelab
