#include <algorithm>
#include <set>

#include "format/boards/boards.hpp"
#include "format/boards/marks.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using NumberPair = std::array<std::string_view, 2>;

std::optional<NumberPair> pair_in(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  const auto fields =
      fields_of(line, line.find_first_of(",;") == nowhere ? ' ' : separator_of(line));
  if (fields.size() != 2 || !std::ranges::all_of(fields, is_integer)) return std::nullopt;
  return NumberPair{fields[0], fields[1]};
}

bool is_binary_pair(const NumberPair& pair) {
  return std::ranges::all_of(pair,
                             [](auto number) { return number.find_first_not_of("01") == nowhere; });
}

/// Whether each pair could be a row of two cells.
bool could_be_rows(std::span<const NumberPair> pairs, int states) {
  return std::ranges::all_of(pairs,
                             [&](const NumberPair& pair) { return are_states(pair, states); });
}

/// Rows can repeat and can start with `00`, and coordinates do neither.
bool must_be_rows(std::span<const NumberPair> pairs, int states) {
  const auto is_padded = [](const NumberPair& pair) {
    return std::ranges::any_of(pair,
                               [](auto number) { return number.size() > 1 && number[0] == '0'; });
  };
  return (std::ranges::all_of(pairs, is_binary_pair) || could_be_rows(pairs, states)) &&
         (std::set<NumberPair>{pairs.begin(), pairs.end()}.size() < pairs.size() ||
          std::ranges::any_of(pairs, is_padded));
}

/// `1 010` and `2 001` are numbered rows.
bool are_numbered_rows(std::span<const NumberPair> pairs) {
  const auto is_row = [&](const NumberPair& pair) {
    return pair[1].size() == pairs[0][1].size() && pair[1].find_first_not_of("01") == nowhere;
  };
  return pairs[0][1].size() > 2 && std::ranges::all_of(pairs, is_row) &&
         std::ranges::any_of(pairs, [](const NumberPair& pair) { return pair[1][0] == '0'; });
}

/// Whether all the other cells would fit a board whose size is the first pair.
bool starts_with_size(std::span<const NumberPair> pairs) {
  const auto is_below = [](std::string_view number, std::string_view side) {
    const auto value = parse_number<std::uint64_t>(number);
    return value && *value < parse_number<std::uint64_t>(side);
  };
  const auto fit = [&](int x, int y) {
    return std::ranges::all_of(pairs.subspan(1), [&](const NumberPair& pair) {
      return is_below(pair[0], pairs[0][x]) && is_below(pair[1], pairs[0][y]);
    });
  };
  return pairs.size() > 2 && (fit(0, 1) || fit(1, 0));
}

}  // namespace

void fail_as_pairs_or_rows(const Lines& lines, std::uint64_t line) {
  lines.fail_at(line,
                "the numbers could be the x and y of cells, or the rows of a board; say which with "
                "--read-as pairs or --read-as board, or start a list of cells with the line x,y");
}

std::optional<std::size_t> find_coordinates(SampleLines sample, bool has_section,
                                            const Reading& reading) {
  if (reading.read_as.is_board) return std::nullopt;
  const Lines& lines = reading.lines;
  // A count of the cells may come first, and a size before that.
  std::size_t first = 0;
  for (std::size_t i = 0; i < 4 && i + 1 < sample.size() && !sizes_in(sample[i].text).empty();
       ++i) {
    if (!pair_in(sample[i].text)) first = i + 1;
  }
  const SampleLines rest = sample.subspan(first);
  std::vector<NumberPair> pairs;
  for (const SampleLine& line : rest) {
    if (const auto pair = pair_in(line.text)) pairs.push_back(*pair);
  }
  if (reading.read_as.is_pairs) return first;
  if (!pair_in(rest[0].text) || 2 * pairs.size() <= rest.size()) return std::nullopt;
  const int states = reading.states();
  if ((std::ranges::all_of(pairs, is_binary_pair) && pairs.size() < rest.size()) ||
      must_be_rows(pairs, states) || must_be_rows(std::span{pairs}.subspan(1), states) ||
      are_numbered_rows(pairs)) {
    return std::nullopt;
  }
  if (has_section) return first;
  if (could_be_rows(pairs, states)) fail_as_pairs_or_rows(lines, rest[0].number);
  const bool is_count =
      first == 1 && sizes_in(sample[0].text) == std::vector<std::int64_t>{std::ssize(rest)};
  if (first != 0 && !is_count) {
    lines.warn(sample[0].number, "the numbers before line " + std::to_string(rest[0].number) +
                                     " are not read as cells");
  } else if (first == 0 && starts_with_size(pairs)) {
    lines.fail_at(rest[0].number,
                  "the line could be a cell or the size of the board; remove a size, or use "
                  "--read-as pairs to read every line as a cell");
  }
  return first;
}

}  // namespace lifelab
