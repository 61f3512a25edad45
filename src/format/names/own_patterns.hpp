// The user's own patterns, in the folders of `LIFELAB_PATTERNS`. The site must not call these.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include <lifelab/builtin.hpp>

namespace lifelab {

/// The file with this name, with or without its extension, or else with this name in its `#N` line.
/// `name` is only compared with the folders' entries and never becomes a path, so it is safe to
/// take from a stranger. A folder that cannot be read gives a warning.
std::optional<std::filesystem::path> find_own_pattern(std::string_view name,
                                                      const Control& control);

/// Each under a name that opens it. Files that differ only in their extensions are listed once.
std::vector<PatternEntry> own_patterns(const Control& control);

}  // namespace lifelab
