// Patterns by name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/control.hpp>
#include <lifelab/world.hpp>

namespace lifelab {

/// The pattern with this name, which may be any that `identify` reports. Case, spaces, hyphens and
/// apostrophes do not matter. It has its own rule, the top-left of its bounds at (0, 0), and a
/// one-line description in `info().comments`.
///
/// Any other name is looked up in the folders of `LIFELAB_PATTERNS`, and that file is loaded. An
/// exact file name wins, with or without its extension. Next is a file name that differs only in
/// case, spaces and punctuation, and last a `#N` or `!Name:` line in a file's first 4 KiB. At each
/// step an earlier folder wins. The extensions, in order of preference, are `.rle`, `.mc`,
/// `.cells`, `.lif`, `.life`, `.mcl` and `.pbm`, optionally followed by `.gz`. Hidden files and
/// subfolders are skipped, and a name is never used as a path.
///
/// An unknown name throws `Error`, with a suggestion if it is a near miss.
World builtin(std::string_view name, const Control& control = {});

/// The names of all built-in patterns.
std::vector<std::string> builtin_names();

/// What is known about a pattern without opening it. For a file in `LIFELAB_PATTERNS`, that is only
/// its names and its path.
struct PatternEntry {
  std::string name{};       ///< for `builtin`, such as `lwss` or `elkies-p5`
  std::string full_name{};  ///< as `identify` reports it, or as the file's `#N` line has it
  /// `still-life`, `oscillator`, `spaceship`, `gun`, `puffer`, `methuselah`, or for any other
  /// pattern `settles` or `grows`. A methuselah is small, and takes at least 100 generations to
  /// settle.
  std::string kind{};
  std::optional<std::int64_t> period{};
  std::string speed{};  ///< such as `2c/7 orthogonal`
  std::string rule{};
  std::string description{};
  std::filesystem::path file{};  ///< empty for a built-in pattern

  friend bool operator==(const PatternEntry&, const PatternEntry&) = default;
};

/// An empty field matches every pattern.
struct PatternFilter {
  /// `grows` includes guns and puffers, and `settles` includes methuselahs.
  std::string kind{};
  std::optional<std::int64_t> period{};
  /// Such as `c/2`, `2c/4`, `c/4 diagonal` or `oblique`.
  std::string speed{};
};

/// The built-in patterns that match, and without a filter also those in `LIFELAB_PATTERNS`. For
/// example, `patterns({.kind = "oscillator", .period = 5})`. Throws `Error` for an invalid filter.
std::vector<PatternEntry> patterns(const PatternFilter& filter = {}, const Control& control = {});

}  // namespace lifelab
