// A starting world, described as a user of the command would describe it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <lifelab/rule_and_grid.hpp>

namespace lifelab {

/// A grid, or a kind of grid that takes its size from the pattern.
using GridChoice = std::variant<Grid, Grid::Kind>;

/// Parses what `Grid` parses, or `box` or `torus` alone. Throws `Error`.
GridChoice grid_named(std::string_view name);
/// The grid for a pattern of this size.
Grid grid_for(const GridChoice& choice, std::int64_t width, std::int64_t height);

/// The arguments of `random_world`. Live cells get state 1 under every rule.
struct RandomFill {
  std::int64_t width = 0;
  std::int64_t height = 0;
  double density = 0.5;
  std::uint64_t seed = 0;
};

struct Start {
  /// A file, `-` for standard input, a name for `builtin`, an apgcode, `soup:NAME`, `text:WORD` or
  /// RLE text.
  std::variant<std::string, RandomFill> pattern{};
  /// These two override the pattern's own. The rule must have every state that the pattern uses.
  std::optional<Rule> rule{};
  std::optional<GridChoice> grid{};
  /// These three are as in `LoadOptions`.
  std::vector<std::filesystem::path> rules{};
  std::string read_as{};
  std::optional<std::int64_t> width{};
  /// Rules that the pattern may name although they have no file.
  std::vector<Rule> known_rules{};
  /// Pattern files, such as a checkpoint, whose embedded rules are tried after all other places.
  std::vector<std::filesystem::path> rule_sources{};
  /// If false, `pattern` is never a path or `-`, so it can come from someone who is not trusted.
  bool takes_paths = true;

  /// Like `parse_rule_and_grid`, but also looks for the rule in and next to the pattern's file.
  [[nodiscard]] RuleAndGrid parse_rule(std::string_view text) const;
  /// A needle to `find` in `world`, read with that world's states.
  static Start for_needle(const std::string& text, const World& world);
};

/// For example, `make_world({.pattern = "glider", .grid = Grid::torus(8, 8)})`. Throws `Error`.
World make_world(const Start& start, const Control& control = {});

}  // namespace lifelab
