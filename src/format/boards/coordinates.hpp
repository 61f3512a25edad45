#pragma once

#include "format/boards/board.hpp"

namespace lifelab {

/// Returns the sample line at which a headerless file starts listing cells as `x y`, if it does.
/// Fails if the file could also be a board, unless the user has said which, or `has_section` shows
/// that it is XLife.
std::optional<std::size_t> find_coordinates(SampleLines sample, bool has_section,
                                            const Reading& reading);
/// Fails at `line`, where two columns of numbers start.
[[noreturn]] void refuse_pairs_or_rows(const Lines& lines, std::uint64_t line);

}  // namespace lifelab
