#pragma once

#include "format/boards/board.hpp"

namespace lifelab {

/// Whether a file without a header lists cells as `x y`, and if so from which line of the sample
/// on. Fails if it could be a board as well, unless the user has said which, or `has_section` shows
/// that the file is XLife's.
std::optional<std::size_t> find_coordinates(SampleLines sample, bool has_section,
                                            const Reading& reading);
/// Fails at `line`, where two columns of numbers start.
[[noreturn]] void refuse_pairs_or_rows(const Lines& lines, std::uint64_t line);

}  // namespace lifelab
