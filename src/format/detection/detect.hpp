// Detects a file's format from its first lines. line_kinds.hpp classifies single lines, and
// `detect_format` combines the results into a `Detection`, which says which reader to start, and on
// which line.
#pragma once

#include "format/boards/board.hpp"
#include "format/reading.hpp"

namespace lifelab {

/// Each syntax has its own reader. Only some can also be written.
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
  /// The line at which the reader starts. Comments, prose and sizes come before it.
  std::uint64_t first_line = 1;
  BoardLayout layout{};
  /// Whether it is a picture that is drawn with `#`.
  bool hashes_are_cells = false;
  bool tildes_are_cells = false;
};

/// Detects the syntax without consuming any lines. Throws `ParseError` if the content is not a
/// pattern.
Detection detect_format(const Reading& reading);

}  // namespace lifelab
