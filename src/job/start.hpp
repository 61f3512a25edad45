// The world that a job starts from, as every front end lets its user name it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include <lifelab/world.hpp>

namespace lifelab {

struct RandomFill {
  std::int64_t width = 0;
  std::int64_t height = 0;
  double density = 0.5;
  std::uint64_t seed = 0;
};

struct Start {
  /// A file, `-` for standard input, a built-in name, an apgcode, `soup:NAME` or RLE text.
  std::variant<std::string, RandomFill> pattern{};
  std::optional<Rule> rule{};
  /// The pattern's own grid, a given one, or one of this kind with the pattern's size.
  std::variant<std::monostate, Grid, Grid::Kind> grid{};
};

World make_world(const Start& start, const WarningHandler& on_warning);

}  // namespace lifelab
