#include "format/detection/detect.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "format/boards/boards.hpp"
#include "format/boards/marks.hpp"
#include "format/codecs/apgcode.hpp"
#include "format/codecs/codecs.hpp"
#include "format/codecs/pbm.hpp"
#include "format/detection/line_kinds.hpp"
#include "format/images/image_cells.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using namespace std::string_view_literals;

struct Detection {
  Pattern (*read)(Reading&);  ///< null for a board
  /// The line at which the reader starts. Comments, prose and sizes come before it.
  std::uint64_t first_line = 1;
  BoardLayout layout{};
  bool hashes_are_cells = false;
  bool tildes_are_cells = false;
  bool names_rule = false;  ///< in an RLE header
};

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
    {"GIF8", "a GIF image; convert it to PNG"},
    {"II*\0"sv, "a TIFF image; convert it to PNG"},
    {"MM\0*"sv, "a TIFF image; convert it to PNG"},
    {"%PDF", "a PDF document, not a pattern"},
    {"{\\rtf", "a rich-text document; save it as plain text"},
}};

constexpr std::string_view web_page =
    "HTML, not a pattern; download the raw file, not the page about it";
constexpr std::array<Signature, 7> other_texts{{
    {"<!doctype", web_page},
    {"<html", web_page},
    {"<head", web_page},
    {"<body", web_page},
    {"<?xml", "XML, not a pattern"},
    {"n_states:", "a rule table, not a pattern"},
    {"#!", "a script, not a pattern"},
}};

/// Whether the file is a PBM image. Rejects any other binary file.
bool check_signature(Lines& lines) {
  const std::string_view start = lines.peek(1024);
  for (const auto& [signature, what] : binary_files) {
    if (start.starts_with(signature)) lines.fail_at(0, fmt::format("it is {}", what));
  }
  for (const std::string_view brand : {"WEBP", "heic", "heix", "mif1", "avif"}) {
    if (start.find(brand) == 8 && (start.starts_with("RIFF") || start.find("ftyp") == 4))
      lines.fail_at(0, "it is a WebP, HEIC or AVIF image; convert it to JPEG or PNG");
  }
  if (start.size() > 2 && start[0] == 'P' &&
      " \t\r\n#"sv.find(start[2]) != std::string_view::npos) {
    const std::string_view size =
        start.substr(std::min(start.find_first_not_of(" \t\r\n", 2), start.size() - 1));
    const bool is_image = size[0] == '#' || is_digit(size[0]);  // and not a title like "P4 gun"
    if (is_image && (start[1] == '1' || start[1] == '4')) return true;
    if (is_image && start[1] >= '2' && start[1] <= '6') {
      lines.fail_at(0, "it is a grey or color image; convert it to PNG");
    }
  }
  if (start.find('\0') == std::string_view::npos) return false;
  lines.fail_at(0, start.starts_with("BM") ? "it is a BMP image; convert it to PNG"
                                           : "it is a binary file, not a pattern");
}

/// What the first lines of a file contain, when none of them identifies the format. A line number
/// is 0 if there is no such line.
struct FirstLines {
  std::optional<Detection> by_header;
  std::vector<SampleLine> data;  // the first lines that are neither comments nor prose
  std::int64_t blank_rows = 0;   // just before the data
  std::uint64_t first_prose = 0;
  std::uint64_t first_include = 0;
  std::uint64_t first_hash_row = 0;       // such as `###`, if treated as a comment
  std::uint64_t first_ambiguous_row = 0;  // the same, but not just a bar of hashes
  // These come before the data.
  std::uint64_t first_picture = 0;  // `#P`
  std::uint64_t first_section = 0;  // `#P`, `#R`, `#A` or `#B`
  std::uint64_t first_list = 0;
  std::uint64_t first_sentence = 0;  // with runs in it
  bool sentence_is_open = false;     // its runs have no `!` yet
  bool has_comments = false;
  bool has_rule_file = false;
};

std::optional<Detection> detect_header(const Lines& lines, bool after_data) {
  std::string_view line = trim(lines.line());
  if (const auto header = as_rle_header(line))
    return Detection{.read = read_rle,
                     .first_line = lines.number(),
                     .names_rule = as_rule_line(header->rest).has_value()};
  if (after_data) return std::nullopt;
  if (looks_like_apgcode(line) && words_of(line).size() == 1 && line.find('.') == nowhere)
    return Detection{read_apgcode, lines.number()};
  if (consume(line, macrocell_tag)) return Detection{read_macrocell, lines.number()};
  if (consume(line, "#Life 1.05")) return Detection{read_life105, lines.number() + 1};
  if (consume(line, "#Life 1.06")) return Detection{read_life106, lines.number() + 1};
  if (consume(line, "#MCell")) return Detection{read_mcell, lines.number()};
  for (const auto& [signature, what] : other_texts) {
    if (consume(line, signature)) lines.fail_at(0, fmt::format("it is {}", what));
  }
  return std::nullopt;
}

bool is_size_line(const SampleLine& line) { return !sizes_in(line.text).empty(); }

void note_sentence(FirstLines& found, std::string_view line, std::uint64_t number) {
  const auto runs = found.first_sentence == 0 ? runs_in_sentence(line) : std::nullopt;
  if (!runs) return;
  found.first_sentence = number;
  found.sentence_is_open = runs->find('!') == nowhere;
}

FirstLines scan(Lines& lines, bool hashes_are_cells, bool tildes_are_cells) {
  // A line that looks like data may be part of the prose before an RLE header, so look further.
  constexpr std::size_t enough_lines = 200;
  constexpr std::size_t enough_bytes = 1 << 20;
  FirstLines found;
  bool after_prose = false;
  RuleLines rule_lines;
  const auto note_first = [&](std::uint64_t& first, bool is_one) {
    if (first == 0 && is_one) first = lines.number();
  };
  while (found.data.size() < enough_lines &&
         (found.data.empty() || lines.bytes_ahead() < enough_bytes) && lines.next()) {
    if (found.data.empty() && lines.bytes_ahead() > limits::comment_bytes + lines.line().size()) {
      lines.fail_at(0, fmt::format("no pattern starts within the limit of {}",
                                   describe_bytes(limits::comment_bytes)));
    }
    if (trim(lines.line()).empty()) {
      if (found.data.empty()) found.blank_rows = after_prose ? 0 : found.blank_rows + 1;
      continue;
    }
    if (!found.data.empty() && starts_rule_file(lines.line())) break;
    if (rule_lines.holds(lines.line())) {
      found.has_rule_file = true;
      continue;
    }
    found.by_header = detect_header(lines, !found.data.empty());
    if (found.by_header) break;
    const std::string_view line = lines.line().substr(0, enough_bytes);
    if (line.size() == 5 && line.starts_with("sep=")) continue;  // a spreadsheet's separator hint
    const std::string_view text = trim(line);
    const bool is_fenced = is_fence(line, tildes_are_cells);
    const bool is_text = is_fenced || (is_prose(line) && !is_comment(line) &&
                                       !is_csv_header(line) && !is_csv_row(line));
    const bool is_skipped_comment =
        is_comment(line) || (!hashes_are_cells && text.starts_with('#') && !is_csv_row(line));
    note_first(found.first_prose, is_text && !is_fenced);
    note_first(found.first_include, is_include(line));
    const bool is_hash_row = is_skipped_comment && text.size() > 1 && is_picture_row(text);
    note_first(found.first_hash_row, is_hash_row);
    note_first(found.first_ambiguous_row, is_hash_row && !is_bar(text));
    note_first(found.first_list, !is_skipped_comment && !is_fenced && list_in(line) &&
                                     std::ranges::all_of(found.data, is_size_line));
    if (is_text || is_skipped_comment) {
      lines.count_skipped();
    } else {
      found.data.push_back({lines.number(), std::string{line}});
    }
    if (!found.data.empty()) continue;

    note_first(found.first_picture, text.starts_with("#P"));
    note_first(found.first_section, is_section_start(text) || text.starts_with("#B "));
    if (is_text) note_sentence(found, line, lines.number());
    found.has_comments |= is_skipped_comment;
    after_prose = is_text;
    found.blank_rows = 0;
  }
  return found;
}

bool has_any_of(SampleLines sample, const char* signs) {
  return std::ranges::any_of(
      sample, [&](const SampleLine& line) { return line.text.find_first_of(signs) != nowhere; });
}

SampleLines after_sizes(SampleLines sample) {
  return {std::ranges::find_if_not(sample, is_size_line), sample.end()};
}

/// A first line such as `ooo` could also be a picture's row, so later lines may have to decide.
bool are_runs(SampleLines data) {
  if (data.empty()) return false;
  const auto is_as_long = [&](const SampleLine& line) {
    return line.text.size() == data[0].text.size();
  };
  // Lines that never end a row are a picture's rows, if they have dots or are equally long.
  if (data.size() > 1 && !has_any_of(data, "$!") &&
      (has_any_of(data, ".") ||
       (!has_any_of(data, "0123456789") && std::ranges::all_of(data, is_as_long)))) {
    return false;
  }
  if (is_rle_runs(data[0].text)) return true;
  return data[0].text.find_first_not_of("0123456789bo$ \t") == nowhere &&
         std::ranges::any_of(data, is_rle_runs, &SampleLine::text);
}

/// A title such as `Glider(1970)` also opens a list, but is followed by a picture or other data.
bool is_list(const FirstLines& found) {
  const SampleLines data = after_sizes(found.data);
  return found.first_list != 0 && (data.empty() || has_any_of(data, "[]{}()\"'"));
}

/// Detects the syntax of a file that has data but no identifying header.
Detection detect_data(const FirstLines& found, const Reading& reading) {
  const Lines& lines = reading.lines;
  const SampleLines data = found.data;
  // A spreadsheet may have empty rows above its header.
  const auto is_filled = [](const SampleLine& line) {
    return line.text.find_first_not_of(",; \t") != nowhere;
  };
  const SampleLines table{std::ranges::find_if(data, is_filled), data.end()};
  if (!table.empty() && is_csv_header(table[0].text)) return {read_csv, table[0].number};
  if (is_dblife(data)) return {read_dblife, data[0].number};
  if (const auto layout = labelled_layout(table, reading))
    return {nullptr, table[1].number, *layout};
  // Under `#R` or `#A`, XLife has pairs.
  if (const auto first = find_coordinates(data, found.first_section != 0, reading)) {
    if (found.first_section != 0 && *first == 0) return {read_life105, found.first_section};
    return {read_life106, data[*first].number};
  }
  if (const SampleLines runs = after_sizes(data); are_runs(runs)) {
    if (runs.size() + 1 == data.size() && is_digits(trim(data[0].text))) {
      lines.fail_at(
          data[0].number,
          "the number could be the count of the first run; join it to that, or remove it");
    }
    return {read_rle, runs[0].number};
  }
  if (found.first_picture != 0 && !is_csv_row(data[0].text))
    return {read_life105, found.first_section};
  BoardLayout layout = plain_layout(data, reading);
  if (layout.heading_lines == 0) layout.blank_rows = found.blank_rows;
  return {nullptr, data[layout.heading_lines].number, layout};
}

/// Consumes no lines.
Detection detect_format(const Reading& reading) {
  Lines& lines = reading.lines;
  if (check_signature(lines)) return {read_pbm};
  FirstLines found = lines.look_ahead([&] { return scan(lines, false, false); });
  if (found.by_header) return *found.by_header;
  // Lines such as `###` are cells, unless the other lines have live marks of another kind.
  const SampleLines rows = after_sizes(found.data);
  const bool has_other_marks = rows.empty() ? !found.data.empty() && found.first_hash_row == 0
                                            : has_any_of(rows, "Oo*@Xx123456789,;$");
  const bool hashes_are_cells = has_any_of(rows, "#") || !has_other_marks;
  // Likewise `~~~` is a row, not a code fence, if other rows have tildes.
  bool tildes_are_cells = has_any_of(rows, "~");
  if (hashes_are_cells) {
    found = lines.look_ahead([&] { return scan(lines, true, false); });
    tildes_are_cells = has_any_of(found.data, "~");
  }
  if (tildes_are_cells)
    found = lines.look_ahead([&] { return scan(lines, hashes_are_cells, true); });
  if (found.by_header) return *found.by_header;

  Detection detected{read_rle, found.first_sentence};
  const std::uint64_t first_data = found.data.empty() ? 0 : found.data[0].number;
  if (found.first_sentence != 0 &&
      first_data == (found.sentence_is_open ? found.first_sentence + 1 : 0)) {
    lines.warn(found.first_prose, "the text before the pattern is ignored");
    return detected;
  }
  if (is_list(found)) {
    detected = {read_list, found.first_list};
    if (first_data != 0 && first_data < found.first_list)
      lines.warn(first_data, "the numbers before the list are ignored");
  } else if (first_data != 0) {
    detected = detect_data(found, reading);
  }
  if (found.first_include != 0 && (detected.read != read_rle || first_data == 0))
    fail_on_include(lines, found.first_include);
  if (detected.first_line == 0) {
    if (found.has_rule_file)
      lines.fail_at(0, "it is a rule file, not a pattern; a pattern for it needs a header");
    if (found.first_prose != 0)
      lines.fail_at(found.first_prose, "this is text, and no pattern follows it");
    lines.fail_at(
        0, found.has_comments ? "the file has comments but no pattern" : "the file is empty");
  }
  const auto is_skipped = [&](std::uint64_t line) {
    return line != 0 && line < detected.first_line;
  };
  if (is_skipped(found.first_prose))
    lines.warn(found.first_prose, "the text before the pattern is ignored");
  if (detected.read == nullptr) {
    detected.hashes_are_cells = hashes_are_cells;
    detected.tildes_are_cells = tildes_are_cells;
    if (is_skipped(found.first_ambiguous_row))
      reading.skip_hash_row(found.first_ambiguous_row, false);
    if (is_skipped(found.first_hash_row)) reading.skip_hash_row(found.first_hash_row, true);
  }
  return detected;
}

}  // namespace

Pattern detect_and_read(Reading& reading) {
  Lines& lines = reading.lines;
  if (starts_an_image(lines.peek(4))) return read_image(reading);
  reading.read_as.refuse_image_choices(lines.name());
  if (reading.has_states()) {
    const auto find_picture = [&] { return find_state_picture(lines, reading.states()); };
    if (const auto first = lines.look_ahead(find_picture))
      return read_state_picture(reading, first);
    if (lines.look_ahead([&] { return lines.next() && is_bare_state_runs(trim(lines.line())); }))
      return read_rle(reading);
  }
  const Detection detected = detect_format(reading);
  if (detected.names_rule) reading.side_text.ignore_rules();
  while (lines.number() + 1 < detected.first_line && lines.next())
    reading.take_preamble(lines.line());
  reading.hashes_are_cells = detected.hashes_are_cells;
  reading.tildes_are_cells = detected.tildes_are_cells;
  return detected.read != nullptr ? detected.read(reading) : read_board(reading, detected.layout);
}

}  // namespace lifelab
