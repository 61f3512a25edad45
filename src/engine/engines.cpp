#include "engine/engines.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/core.h>

#include <lifelab/names.hpp>

#include "engine/dense/dense.hpp"
#include "engine/gpu/gpu.hpp"
#include "engine/hashlife/hashlife.hpp"
#include "engine/range/range_engine.hpp"
#include "engine/reference/reference.hpp"
#include "engine/states/states.hpp"
#include "engine/streamlife/streamlife.hpp"
#include "engine/tiles/tiles.hpp"
#include "support/text.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {

std::span<const EngineRow> engine_table(const Rule& rule) {
  static constexpr auto table = std::to_array<EngineRow>({
      {Engine::reference, "reference", reference_traits},
      {Engine::dense, "dense", dense_traits},
      {Engine::tiles, "tiles", tile_traits},
      {Engine::hashlife, "hashlife", hashlife_traits},
      {Engine::streamlife, "streamlife", streamlife_traits},
      {Engine::gpu, "gpu", gpu_traits},
  });
  static constexpr auto with_states = std::to_array<EngineRow>({
      {Engine::reference, "reference", general_reference_traits},
      {Engine::tiles, "tiles", state_tile_traits},
      {Engine::hashlife, "hashlife", state_hashlife_traits},
  });
  static constexpr auto with_range = std::to_array<EngineRow>({
      {Engine::reference, "reference", general_reference_traits},
      {Engine::tiles, "tiles", range_traits},
  });
  if (range_rule_of(rule) != nullptr) return with_range;
  if (rule.states() > 2) return with_states;
  return table;
}

const EngineRow& row_of(Engine engine, const Rule& rule) {
  const std::span table = engine_table(rule);
  const auto row = std::ranges::find(table, engine, &EngineRow::id);
  if (row != table.end()) return *row;
  if (is_two_state_3x3(rule)) throw Error("no such engine");
  throw Error(fmt::format("the {} engine runs {} {}; choose the auto engine", row_of(engine).name,
                          range_rule_of(rule) != nullptr ? "no Larger than Life rule, such as"
                                                         : "only two-state rules, not",
                          abbreviate(rule.to_string())));
}

const EngineRow& row_of(Engine engine, const Rule& rule, const Grid& grid) {
  const EngineRow& row = row_of(engine, rule);
  if (row.runs(rule, grid)) return row;
  throw Error(fmt::format("the {} engine runs only {}, not {}; choose the auto engine", row.name,
                          row.traits.what_it_runs,
                          grid == Grid::plane() ? "the plane" : grid.to_string()));
}

std::string_view to_string(Engine engine) {
  return engine == Engine::automatic ? "auto" : row_of(engine).name;
}

Engine engine_named(std::string_view name) {
  std::vector<std::string_view> names{to_string(Engine::automatic)};
  for (const EngineRow& row : engine_table()) names.push_back(row.name);
  const std::size_t index = choose(name, names, quote(name) + " is not an engine; choose");
  return index == 0 ? Engine::automatic : engine_table()[index - 1].id;
}

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void EngineContext::refuse_memory() const {
  throw MemoryError(fmt::format("out of memory: the {} engine needs more than the {} allowed",
                                engine_name, describe_bytes(static_cast<double>(memory))));
}

}  // namespace lifelab
