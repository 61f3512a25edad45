#include "format/streams/lines.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include <fmt/core.h>

#include "format/streams/source.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// Lines that are blank, comments or prose.
constexpr limits::Allowance skipped_lines{0x1p21, 1};

/// Calls `read`, and adds the file name to its errors, because a `Source` does not know it.
template <typename Read>
auto with_file_name(const Lines& lines, const Read& read) {
  try {
    return read();
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    lines.fail_at(0, error.what());
  }
}

/// Whether the bytes are ASCII with no control character but tabs and line feeds.
bool is_plain(std::string_view bytes) {
  unsigned char odd = 0;  // no early exit, so that this vectorises
  for (const char byte : bytes) {
    odd |= static_cast<unsigned char>(static_cast<signed char>(byte) < ' ') &
           static_cast<unsigned char>(byte != '\n') & static_cast<unsigned char>(byte != '\t');
  }
  return odd == 0;
}

/// A tag alone on its line is kept, because it acts as a code fence around a pattern.
std::string_view without_code_tags(std::string_view line) {
  const std::string_view text = trim(line);
  if (text.size() < 6 ||
      (text[0] != '[' && text[0] != '<' && text.back() != ']' && text.back() != '>'))
    return line;
  if (std::string_view rest = text;
      (consume(rest, "[code]") || consume(rest, "<pre>")) && !rest.empty())
    line = rest;
  for (const std::string_view tag : {"[/code]", "</pre>"}) {
    const std::size_t end = line.rfind(tag);
    if (end != std::string_view::npos && !trim(line.substr(0, end)).empty())
      line = line.substr(0, end);
  }
  return line;
}

struct Replacement {
  std::string_view from;
  std::string_view to;
};

constexpr std::array<Replacement, 11> replacements{{
    {"\u00A0", " "},  // no-break space
    {"\u202F", " "},  // narrow no-break space
    {"\u2009", " "},  // thin space
    {"\u3000", " "},  // ideographic space
    {"\u200B", ""},   // zero-width space
    {"\u2060", ""},   // word joiner
    {"\u00AD", ""},   // soft hyphen
    {"\uFEFF", ""},   // the byte-order mark of a file that was appended
    {"\u2212", "-"},  // minus sign
    {"\x1A", ""},     // the end of a DOS file
    {"\f", ""},
}};

}  // namespace

Lines::Lines(Source source, std::string name, WarningHandler on_warning)
    : name_(std::move(name)), on_warning_(std::move(on_warning)) {
  Source counted = [this, source = std::move(source)] {
    const std::string_view bytes = source();
    file_bytes_ += bytes.size();
    return bytes;
  };
  source_ = with_file_name(*this, [&] { return decoded(std::move(counted)); });
}

/// Drops the consumed bytes and appends the next ones; false at the end of the file.
bool Lines::fill() {
  const std::size_t done = std::min(position_, kept_);
  buffer_.erase(0, done);
  position_ -= done;
  if (kept_ != std::string::npos) kept_ -= done;
  const std::string_view bytes = with_file_name(*this, source_);
  is_plain_ = is_plain_ && is_plain(bytes);
  buffer_ += bytes;
  return !bytes.empty();
}

std::string_view Lines::peek(std::size_t count) {
  while (buffer_.size() - position_ < count && fill()) {
  }
  return std::string_view{buffer_}.substr(position_, count);
}

bool Lines::next() {
  std::size_t length = 0;
  for (bool more = true; more; more = fill()) {
    const std::string_view rest = std::string_view{buffer_}.substr(position_ + length);
    const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
    const std::size_t end =
        is_plain_ ? rest.find('\n') : std::ranges::find_if(rest, is_end) - rest.begin();
    length += std::min(end, rest.size());
    if (end < rest.size()) break;
    if (length > limits::line_bytes) {
      fail_at(number_ + 1, fmt::format("the line is longer than the limit of {}",
                                       describe_bytes(limits::line_bytes)));
    }
  }
  const std::string_view after = peek(length + 3).substr(length);
  line_ = std::string_view{buffer_}.substr(position_, length);
  if (length == 0 && after.empty()) return false;
  line_start_ = position_;
  // Text that was converted to Windows line ends twice has "\r\r\n".
  const std::size_t ending = after == "\r\r\n" ? 3 : (after.starts_with("\r\n") ? 2 : 1);
  position_ += length + std::min(ending, after.size());
  ++number_;
  tidy();
  if (trim(line_).empty()) count_skipped();
  return true;
}

void Lines::count_skipped() {
  if (static_cast<double>(++skipped_) <= skipped_lines.after(file_bytes())) return;
  fail(
      fmt::format("more lines are blank or text than the limit of {} plus one for each byte of the "
                  "file; unpack it first",
                  skipped_lines.base));
}

void Lines::tidy() {
  if (!is_plain_ && !is_plain(line_)) {
    tidied_.clear();
    const std::string text = to_utf8(line_);
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view character = consume_character(rest);
      const auto known = is_plain(character)
                             ? replacements.end()
                             : std::ranges::find(replacements, character, &Replacement::from);
      tidied_ += known != replacements.end() ? known->to : character;
    }
    line_ = tidied_;
  }
  const char* const start = line_.data();
  while (trim(line_).starts_with('>')) {
    line_.remove_prefix(line_.find('>') + 1);
    consume(line_, " ");
  }
  line_ = without_code_tags(line_);
  columns_dropped_ = static_cast<std::size_t>(line_.data() - start);
}

std::uint64_t Lines::column_of(const char* at) const {
  if (at == nullptr || std::less{}(at, line_.data()) ||
      std::less{}(line_.data() + line_.size(), at))
    return 0;
  std::uint64_t column = columns_dropped_ + 1;
  for (std::string_view before{line_.data(), at}; !before.empty(); ++column)
    consume_character(before);
  return column;
}

void Lines::fail(const std::string& cause, const char* at) const {
  fail_at(number_, cause, column_of(at));
}

void Lines::fail_at(std::uint64_t line, const std::string& cause, std::uint64_t column) const {
  throw ParseError(name_, line, column, cause);
}

void Lines::warn(std::uint64_t line, const std::string& message) const {
  if (on_warning_) on_warning_(at_line(name_, line, 0, message));
}

}  // namespace lifelab
