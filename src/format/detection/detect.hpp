// Tells a file's format from its first lines. line_kinds.hpp judges one line at a time, and
// `detect_format` weighs those judgements into a `Detection`, which says what reader to start, and
// where.
#pragma once

#include "format/boards/board.hpp"
#include "format/reading.hpp"

namespace lifelab {

/// The ways to spell a pattern that have a reader each. Only some of them are written too.
enum class Syntax {
  rle,
  macrocell,
  pbm,
  life105,
  life106,
  csv,
  board,
  list,
  apgcode,
  mcell,
  dblife
};

struct Detection {
  Syntax syntax;
  /// The line at which the reader takes over. Comments, prose and sizes stand before it.
  std::uint64_t first_line = 1;
  BoardLayout layout{};
  /// Whether it is a picture that is drawn with `#`.
  bool hashes_are_cells = false;
  bool tildes_are_cells = false;
};

/// Tells the syntax from the content, without using up any line. Throws `ParseError` if the
/// content is no pattern.
Detection detect_format(const Reading& reading);

}  // namespace lifelab
