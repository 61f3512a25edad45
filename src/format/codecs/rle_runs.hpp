#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "format/reading.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {

/// Turns the runs of an RLE file into cells, 64 at a time.
class RunDecoder {
 public:
  /// `dead_letters` are dead, as are `b` and `.`; every other letter is live. If the reading has
  /// states, capitals are states, and `first_prefix` is the prefix letter that adds 24.
  RunDecoder(Reading& reading, std::string_view dead_letters, char first_prefix = 'p')
      : reading_(reading), dead_letters_(dead_letters), first_prefix_(first_prefix) {}

  /// Decodes a piece of the current line, and returns whether it held the closing `!`.
  bool decode(std::string_view text);
  /// Decodes the longest prefix of `text` made of `b`, `o` and counts, and returns the rest.
  std::string_view decode_plain(std::string_view text);
  /// How many rows have been started.
  [[nodiscard]] BigInt rows() const;
  /// Whether a letter other than `A`, or `b` and `o` in any case, has been seen.
  [[nodiscard]] bool saw_other_letters() const { return saw_other_letters_; }
  StateTree finish();

 private:
  void add_digit(const char* digit);
  void add_run(bool live, const char* letter);
  bool take_state_letter(std::string_view text);
  void add_state_run(int state, const char* letter);
  void end_rows(const char* dollar);
  std::uint64_t take_count(const char* at);

  Reading& reading_;
  std::string_view dead_letters_;
  char first_prefix_;
  StateTreeBuilder builders_;
  QuadtreeBuilder& builder_ = builders_.planes[0];

  // Rows start at the lowest number, so that 2^64 of them fit.
  std::int64_t y_ = std::numeric_limits<std::int64_t>::min();
  // The next cell is at x = 64 * column_ + bit_. word_ holds the cells before it in that column.
  std::int64_t column_ = 0;
  unsigned bit_ = 0;
  Word word_ = 0;

  std::uint64_t count_ = 0;
  std::uint64_t count_line_ = 0;  // the line of a pending count, or 0
  int prefix_ = 0;                // what the pending prefix adds to the state
  bool saw_other_letters_ = false;
};

}  // namespace lifelab
