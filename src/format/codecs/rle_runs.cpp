#include "format/codecs/rle_runs.hpp"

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

RunDecoder::RunDecoder(Reading& reading, std::string_view dead_letters)
    : reading_(reading), dead_letters_(dead_letters) {}

std::string_view RunDecoder::decode_plain(std::string_view text) {
  // A count from the line before needs the slow path. So does a row near the limit of its length,
  // which is out of reach otherwise, since no character here stands for 64 cells.
  if (count_line_ != 0 || column_ + std::ssize(text) >= end_of_columns) return text;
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
  reading_.allow_memory(builder_);
  while (!(text = decode_plain(text)).empty()) {
    const char c = text.front();
    if (is_digit(c)) {
      add_digit(text.data());
    } else if (c == '$') {
      end_rows(text.data());
    } else if (c == '!') {
      if (std::exchange(count_line_, 0) != 0) {
        reading_.lines.warn(reading_.lines.number(),
                            "the count just before '!' has no cell and is ignored");
      }
      if (is_rle_runs(text.substr(1)) || as_rle_header(text.substr(1)))
        reading_.warn_of_second_pattern();
      reading_.check_script(text);
      return true;
    } else if (text.starts_with("\\$") || text.starts_with("\\!") ||
               (reading_.has_history && c == 'p')) {
      // Markdown and shells put a backslash before these signs. A `p` adds 24 to the state after
      // it, which leaves it odd or even.
    } else if (is_letter(c) || c == '.') {
      saw_other_letters_ |= is_letter(c) && to_lower(c) != 'b' && to_lower(c) != 'o';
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
  // A live run fills each word on its way. A dead one stores the word in hand and jumps to its end.
  for (; column_ < end_column; column_ = live ? column_ + 1 : end_column) {
    builder_.add_word(column_, y_, live ? word_ | ~Word{0} << bit_ : word_);
    word_ = 0;
    bit_ = 0;
  }
  if (live) word_ |= low_bits(static_cast<int>(end_bit % 64)) & ~Word{0} << bit_;
  bit_ = end_bit % 64;
}

void RunDecoder::end_rows(const char* dollar) {
  builder_.add_word(std::exchange(column_, 0), y_, std::exchange(word_, 0));
  bit_ = 0;
  if (add_overflows(y_, take_count(dollar), y_)) reading_.lines.fail(too_far, dollar);
}

Quadtree RunDecoder::finish() {
  if (count_line_ != 0) {
    reading_.lines.fail_at(
        count_line_, "the line ends in a count with no cell after it; the file was cut short");
  }
  builder_.add_word(column_, y_, word_);
  return builder_.finish().moved(0, power_of_two(63));
}

}  // namespace lifelab
