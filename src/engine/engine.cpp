#include "engine/engine.hpp"

#include <fmt/core.h>

#include "engine/dense/dense.hpp"
#include "engine/hashlife/hashlife.hpp"
#include "engine/reference/reference.hpp"
#include "engine/tiles/tiles.hpp"
#include "support/text.hpp"

namespace lifelab {

std::string_view to_string(Engine engine) {
  switch (engine) {
    case Engine::automatic:
      return "auto";
    case Engine::reference:
      return "reference";
    case Engine::dense:
      return "dense";
    case Engine::tiles:
      return "tiles";
    case Engine::hashlife:
      return "hashlife";
  }
  throw Error("no such engine");
}

void EngineContext::refuse_memory(Engine engine) const {
  throw MemoryError(fmt::format("out of memory: the {} engine needs more than the {} allowed",
                                to_string(engine), describe_bytes(static_cast<double>(memory))));
}

void check_engine(Engine engine, const Grid& grid) {
  if (engine == Engine::hashlife && grid != Grid::plane()) {
    throw Error(
        fmt::format("the hashlife engine runs only the plane, not {}; choose the auto engine",
                    grid.to_string()));
  }
  if (engine == Engine::dense && !grid.is_finite()) {
    throw Error(
        fmt::format("the dense engine runs only finite grids, not {}; choose a box or a torus, or "
                    "the auto engine",
                    grid == Grid::plane() ? "the plane" : grid.to_string()));
  }
}

std::unique_ptr<EngineBase> make_engine(Engine engine, const Quadtree& cells,
                                        const EngineContext& context) {
  check_engine(engine, context.grid);
  if (engine == Engine::hashlife) return std::make_unique<HashLifeEngine>(cells, context);
  if (engine == Engine::reference) return std::make_unique<ReferenceEngine>(cells, context);
  if (engine == Engine::dense) return std::make_unique<DenseEngine>(cells, context);
  return std::make_unique<TileEngine>(cells, context);
}

}  // namespace lifelab
