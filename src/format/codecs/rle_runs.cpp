#include "format/codecs/rle_runs.hpp"

#include <bit>
#include <utility>

#include "format/codecs/plain_runs.hpp"
#include "format/detection/line_kinds.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/platform/compiler.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr std::int64_t end_of_columns = std::int64_t{1} << 58;
constexpr const char* too_far = "the run goes past the limit of 2^64 cells from the first";

}  // namespace

std::string_view RunDecoder::decode_plain(std::string_view text) {
  // A count carried over from the previous line needs the slow path. So does a row near the length
  // limit. Other rows cannot reach it, since each character here adds fewer than 64 cells.
  if (count_line_ != 0 || prefix_ != 0 || column_ + std::ssize(text) >= end_of_columns) return text;
  Word word = word_;
  unsigned bit = bit_;
  while (!text.empty()) {
    const PlainRuns runs{text};
    if (runs.characters() == 0) break;
    text.remove_prefix(runs.characters());
    word |= runs.cells() << bit;
    bit += runs.length();
    if (bit >= 64) {  // the word is full, and the cells that did not fit start the next
      builder_.add_word(column_++, y_, word);
      bit -= 64;
      word = runs.cells() >> (runs.length() - bit);
    }
  }
  word_ = word;
  bit_ = bit;
  return text;
}

bool RunDecoder::decode(std::string_view text) {
  for (QuadtreeBuilder& plane : builders_.planes) reading_.allow_memory(plane);
  const bool has_states = reading_.has_states();
  while (!(text = decode_plain(text)).empty()) {
    const char c = text.front();
    if (has_states && take_state_letter(text)) {  // NOLINT(bugprone-branch-clone)
      // It was a state, or the first half of one.
    } else if (is_digit(c)) {
      add_digit(text.data());
    } else if (c == '$') {
      end_rows(text.data());
    } else if (c == '!') {
      if (std::exchange(count_line_, 0) != 0) {
        reading_.lines.warn(reading_.lines.number(),
                            "the count just before '!' has no cell and is ignored");
      }
      if (is_rle_runs(text.substr(1)) || as_rle_header(text.substr(1)))
        reading_.warn_about_second_pattern();
      reading_.take_side_text(text.substr(1));
      return true;
    } else if (text.starts_with("\\$") || text.starts_with("\\!")) {
      // Markdown and shells put a backslash before these characters.
    } else if (is_letter(c) || c == '.') {
      saw_other_letters_ |= std::string_view{"AbBoO."}.find(c) == nowhere;
      reading_.rule.has_folded_states |= !has_states && std::string_view{"Abo."}.find(c) == nowhere;
      add_run(c != 'b' && c != '.' && dead_letters_.find(c) == std::string_view::npos, text.data());
    } else if (!is_blank(c)) {
      reading_.lines.fail(describe_character(text) + " has no meaning in RLE", text.data());
    }
    text.remove_prefix(1);
  }
  return false;
}

void RunDecoder::add_digit(const char* digit) {
  if (count_line_ == 0) count_ = 0;
  count_line_ = reading_.lines.number();
  if (multiply_overflows(count_, 10, count_) || add_overflows(count_, *digit - '0', count_)) {
    reading_.lines.fail("the run is longer than the limit of 2^64 - 1 cells", digit);
  }
}

std::uint64_t RunDecoder::take_count(const char* at) {
  if (std::exchange(count_line_, 0) == 0) return 1;
  if (count_ == 0) reading_.lines.fail("a run cannot have a count of 0", at);
  return count_;
}

void RunDecoder::add_run(bool live, const char* letter) {
  const std::uint64_t count = take_count(letter);
  if (live && count > limits::live_run) {
    reading_.lines.fail(
        fmt::format("the run is longer than the limit of {} live cells", limits::live_run), letter);
  }
  const unsigned end_bit = bit_ + count % 64;
  const auto end_column = column_ + static_cast<std::int64_t>(count / 64 + end_bit / 64);
  if (std::pair{end_column, end_bit % 64} > std::pair{end_of_columns, 0U}) {
    reading_.lines.fail(too_far, letter);
  }
  // A live run fills each word that it covers. A dead run stores the current word and skips ahead.
  for (; column_ < end_column; column_ = live ? column_ + 1 : end_column) {
    builder_.add_word(column_, y_, live ? word_ | ~Word{0} << bit_ : word_);
    word_ = 0;
    bit_ = 0;
  }
  if (live) word_ |= low_bits(static_cast<int>(end_bit % 64)) & ~Word{0} << bit_;
  bit_ = end_bit % 64;
}

/// Whether the first character of `text` belongs to a state.
bool RunDecoder::take_state_letter(std::string_view text) {
  const auto is_state = [](char c) { return c >= 'A' && c < 'A' + states_per_prefix; };
  if (is_state(text[0])) {
    add_state_run(std::exchange(prefix_, 0) + text[0] - 'A' + 1, text.data());
    return true;
  }
  // A prefix that has no state after it is a live cell, like any other letter.
  if (prefix_ != 0 && !is_blank(text[0])) {
    prefix_ = 0;
    saw_other_letters_ = true;
    add_run(true, text.data());
  }
  if (text[0] == 'Y' || text[0] == 'Z')
    reading_.lines.fail("states are the letters from A to X", text.data());
  const int prefix = text[0] - first_prefix_ + 1;
  const std::string_view rest = trim(text.substr(1));
  if (prefix < 1 || prefix > 10 || (!rest.empty() && !is_state(rest[0]))) return false;
  prefix_ = prefix * states_per_prefix;
  return true;
}

void RunDecoder::add_state_run(int state, const char* letter) {
  if (state >= most_states)
    reading_.lines.fail(fmt::format("state {} is above the highest, {}", state, most_states - 1),
                        letter);
  if (count_line_ != 0) {  // reject a run that cannot fit before building any of it
    const int planes = 1 + std::popcount(static_cast<unsigned>(state - 1));
    reading_.memory().check(static_cast<double>(count_) / leaf_size * bytes_per_leaf * planes);
  }
  const std::int64_t first_column = column_;
  const unsigned first_bit = bit_;
  add_run(true, letter);
  for (std::int64_t column = first_column; state > 1 && column <= column_; ++column) {
    const Word cells = low_bits(column == column_ ? static_cast<int>(bit_) : 64) &
                       ~low_bits(column == first_column ? static_cast<int>(first_bit) : 0);
    for (std::size_t i = 0; (state - 1) >> i != 0; ++i) {
      if (((state - 1) >> i & 1) != 0) builders_.planes[1 + i].add_word(column, y_, cells);
    }
  }
}

void RunDecoder::end_rows(const char* dollar) {
  builder_.add_word(std::exchange(column_, 0), y_, std::exchange(word_, 0));
  bit_ = 0;
  if (add_overflows(y_, take_count(dollar), y_)) reading_.lines.fail(too_far, dollar);
}

BigInt RunDecoder::rows() const {
  return power_of_two(63) + y_ + (column_ != 0 || bit_ != 0 ? 1 : 0);
}

StateTree RunDecoder::finish() {
  if (prefix_ != 0) reading_.lines.fail("the file ends in the middle of a state; it was cut short");
  if (count_line_ != 0) {
    reading_.lines.fail_at(
        count_line_, "the line ends in a count with no cell after it; the file was cut short");
  }
  builder_.add_word(column_, y_, word_);
  return builders_.finish().moved(0, power_of_two(63));
}

}  // namespace lifelab
