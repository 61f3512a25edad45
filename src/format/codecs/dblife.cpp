#include <algorithm>

#include "format/codecs/codecs.hpp"
#include "format/codecs/rle_runs.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// A line such as `31k62h@!` moves dblife's cursor to where the picture starts.
bool is_cursor_move(std::string_view line) {
  line = trim(line);
  return line.ends_with("@!") && line.find_first_not_of("0123456789hjkl") == line.size() - 2;
}

bool is_counted_row(std::string_view line) {
  line = trim(line);
  return line.find_first_not_of("0123456789.O") == nowhere && !is_digit(line.back());
}

}  // namespace

bool is_dblife(SampleLines sample) {
  const auto has_count = [](std::string_view line) {
    return line.find_first_of("23456789") != nowhere || line.find("10.") != nowhere;
  };
  const auto has_cell = [](std::string_view line) { return line.find('O') != nowhere; };
  return is_cursor_move(sample[0].text) ||
         (sample.size() > 1 && std::ranges::all_of(sample, is_counted_row, &SampleLine::text) &&
          std::ranges::any_of(sample, has_count, &SampleLine::text) &&
          std::ranges::any_of(sample, has_cell, &SampleLine::text));
}

Pattern read_dblife(Reading& reading) {
  Lines& lines = reading.lines;
  lines.next();
  if (!is_cursor_move(lines.line())) lines.back();
  RunDecoder decoder{reading, ""};
  while (reading.next_data_line()) {
    const std::string_view row = trim(lines.line());
    if (is_cursor_move(row)) {
      reading.warn_about_second_pattern();
      while (lines.next()) lines.count_skipped();
      break;
    }
    if (!row.empty() && !is_counted_row(row))
      lines.fail("a row of dblife has only '.' and 'O', with counts before them");
    decoder.decode(row);
    decoder.decode("$");
  }
  return reading.finish(decoder.finish());
}

}  // namespace lifelab
