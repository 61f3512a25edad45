// Patterns by name. `name_table` has every name that lifelab knows: analysis searches it by code to
// name what it finds, builtin.cpp searches it by name to open a pattern, and listing.cpp filters
// it. own_patterns.cpp adds the user's files, and spelling.cpp says when two names are the same.
#pragma once

#include <span>
#include <string_view>

namespace lifelab {

enum class PatternKind {
  still_life,
  oscillator,
  spaceship,
  gun,
  puffer,
  methuselah,  ///< takes at least 100 generations to settle
  settles,
  grows,
};

/// What a row's `code` is, and so how analysis recognizes the pattern.
enum class Recognition {
  by_apgcode,       ///< in any phase, under Life
  by_any_apgcode,   ///< the same, and under every rule in which an object has that code
  by_shape,         ///< in one generation under Life, by the part of an apgcode after the `_`
  by_run,           ///< in any generation under Life, by running the RLE in `code`
  by_first_phases,  ///< under its own rule, by running its customary cells; there is no code
};

/// The best-known patterns have a short name, and cells in their customary phase and orientation.
/// These must not change. Any other pattern opens as its code spells it.
struct Customary {
  std::string_view short_name{};  ///< empty if the name itself is short
  std::string_view description{};
  std::string_view rle{};
  std::string_view rule{};  ///< empty for Life
};

struct NameRow {
  std::string_view name;
  Recognition recognition;
  std::string_view code;
  PatternKind kind;
  /// The lifespan of a pattern that settles, and otherwise its period, or 0.
  int generations = 0;
  std::string_view speed{};
  Customary customary{};

  [[nodiscard]] bool settles() const {
    return kind == PatternKind::methuselah || kind == PatternKind::settles;
  }
};

/// A pattern with two known shapes has two rows of the same name. The first is the one that opens.
std::span<const NameRow> name_table();

}  // namespace lifelab
