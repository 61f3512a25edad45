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

/// Every engine but `automatic`, which is the `Chooser`.
std::span<const EngineRow> engine_table();
const EngineRow& row_of(Engine engine);

}  // namespace lifelab
