#pragma once

#include <span>
#include <string_view>

#include "engine/engine.hpp"

namespace lifelab {

struct EngineRow {
  Engine id;
  std::string_view name;
  const EngineTraits& traits;

  [[nodiscard]] bool runs(const Rule& rule, const Grid& grid) const {
    return traits.runs == nullptr || traits.runs(rule, grid);
  }
};

/// Every engine but `automatic`, which is the `Chooser`. Rules with more than two states and range
/// rules have tables of their own, under the same names.
std::span<const EngineRow> engine_table(const Rule& rule = {});
/// Throws `Error` if the rule's table lacks the engine.
const EngineRow& row_of(Engine engine, const Rule& rule = {});
/// Also throws if the engine cannot run the grid.
const EngineRow& row_of(Engine engine, const Rule& rule, const Grid& grid);

}  // namespace lifelab
