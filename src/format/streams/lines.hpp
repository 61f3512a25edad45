#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <lifelab/control.hpp>

#include "format/streams/source.hpp"

namespace lifelab {

/// Reads a file as normalized lines, whatever its encoding and line endings, and tracks the
/// position for messages. Every reader uses it, so damage from mail and web pages is undone in one
/// place: quoting with `>`, code tags, no-break and zero-width spaces, and a trailing Ctrl-Z.
class Lines {
 public:
  Lines(Source source, std::string name, WarningHandler on_warning);
  Lines(const Lines&) = delete;

  /// Moves to the next line, or to the first; false at the end.
  bool next();
  /// Makes the following `next` return the same line again. Call it only right after `next`.
  void back() {
    position_ = line_start_;
    --number_;
  }
  /// Valid until the next call of `next`, `peek` or `skip`.
  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] std::uint64_t number() const { return number_; }
  /// Notes that the current line holds no cells, as `next` does for a blank one. Fails past a
  /// limit, since a small gzipped file can have millions of them.
  void count_skipped();

  /// Calls `look`, which may read further, and then goes back to just after the current line.
  template <typename Look>
  auto look_ahead(const Look& look) {
    const std::uint64_t number = number_;
    const std::uint64_t skipped = skipped_;
    kept_ = position_;
    auto found = look();
    position_ = std::exchange(kept_, std::string::npos);
    number_ = number;
    skipped_ = skipped;
    line_ = {};
    return found;
  }
  /// How many bytes `look_ahead` has to keep so far.
  [[nodiscard]] std::size_t bytes_ahead() const { return position_ - kept_; }

  /// The raw bytes that come next: `count` of them, or fewer at the end.
  std::string_view peek(std::size_t count);
  void skip(std::size_t count) { position_ += count; }
  [[nodiscard]] std::uint64_t file_bytes() const { return file_bytes_; }

  /// The current byte offset, if the file is neither compressed nor transcoded.
  [[nodiscard]] std::uint64_t offset() const { return file_bytes() - (buffer_.size() - position_); }

  /// Throws `ParseError` at the current line. `at` is a piece of `line()`, which gives the column.
  [[noreturn]] void fail(const std::string& cause, const char* at = nullptr) const;
  [[noreturn]] void fail_at(std::uint64_t line, const std::string& cause,
                            std::uint64_t column = 0) const;
  /// The column of `at`, counted in characters from 1, or 0 if it is not part of `line()`.
  [[nodiscard]] std::uint64_t column_of(const char* at) const;
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const WarningHandler& on_warning() const { return on_warning_; }
  /// Warns about a line, or about the whole file with 0.
  void warn(std::uint64_t line, const std::string& message) const;

 private:
  bool fill();
  void tidy();

  std::string name_;
  WarningHandler on_warning_;
  std::uint64_t file_bytes_ = 0;
  Source source_;  // refers to this object
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_start_ = 0;
  std::size_t kept_ = std::string::npos;  // where `look_ahead` will go back to
  bool is_plain_ = true;  // no byte so far needed normalizing or was a carriage return
  std::uint64_t number_ = 0;
  std::uint64_t skipped_ = 0;
  std::string_view line_;
  std::size_t columns_dropped_ = 0;
  std::string tidied_;
};

}  // namespace lifelab
