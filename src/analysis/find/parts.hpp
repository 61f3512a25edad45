#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include <lifelab/find.hpp>

#include "analysis/cycle.hpp"
#include "analysis/objects/naming.hpp"

namespace lifelab {

/// The longest period of an object that `objects` lists.
inline constexpr int longest_object_period = 1024;

/// An object or a cluster, with its position-independent description.
struct Part {
  Cells cells;
  std::shared_ptr<const PlacedObject> kind;  ///< at the origin
};

/// Splits and names each shape once.
class PartNamer {
 public:
  struct Object {
    Part part;
    /// For a spaceship, its cells after `longest_object_period` generations.
    Cells later{};
  };

  PartNamer(const World& world, const AnalysisContext& context)
      : world_(world), namer_(world.rule()), context_(context) {}

  [[nodiscard]] const Stepper& stepper() const { return namer_.stepper(); }

  /// The strict objects of cells that are in `cycle`, relative to their first cell.
  const std::vector<Object>& objects_in(const Cells& cells, const Cycle& cycle);
  Part cluster(const Cells& cells);

 private:
  World world_;
  Namer namer_;
  const AnalysisContext& context_;
  std::unordered_map<Cells, std::vector<Object>> objects_;
  std::unordered_map<Cells, std::shared_ptr<const PlacedObject>> clusters_;
};

/// The objects of a listable world on the plane, and then the clusters of its other cells.
std::vector<Part> divide(const World& world, PartNamer& namer, AnalysisContext& context);

}  // namespace lifelab
