#pragma once

#include <memory>
#include <optional>
#include <unordered_map>

#include "analysis/context.hpp"
#include "analysis/objects/orbit.hpp"

namespace lifelab {

/// A cluster of cells that is periodic on its own. It may be several strict objects.
struct Body {
  std::shared_ptr<const Orbit> orbit;  ///< shared by all clusters of one shape
  Cell place;                          ///< added to the orbit's cells
  Track track;
  std::size_t island = 0;  ///< in a `Constellation`, the part that `place` is relative to
};

/// All the cells that are live in `world` or in the `generations` after it. With a `shift`, they
/// are seen from a viewpoint that moves that far in `generations` + 1.
World envelope_of(const World& world, std::int64_t generations, const AnalysisContext& context,
                  const Cell& shift = {});

/// Cuts a world on the plane, of at most `most_listed_cells`, into parts that lie far apart and are
/// narrow enough to be listed.
std::vector<World> islands_of(const World& world, const AnalysisContext& context);

/// Finds the orbits of clusters, each shape once.
class BodyFinder {
 public:
  BodyFinder(const World& world, std::int64_t longest_period, const AnalysisContext& context)
      : context_(context), world_(world), stepper_(world.rule()), longest_period_(longest_period) {}

  std::optional<Body> find(const Cells& cluster);

 private:
  const AnalysisContext& context_;
  World world_;
  Stepper stepper_;
  std::int64_t longest_period_;
  std::unordered_map<Cells, std::optional<Body>> known_;
};

}  // namespace lifelab
