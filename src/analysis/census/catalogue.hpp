#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/census/arena.hpp"
#include "analysis/objects/naming.hpp"

namespace lifelab {

/// Caches the objects in each cluster shape, so that each shape is analysed once.
class Catalogue {
 public:
  /// The ID of an apgcode.
  using Object = std::size_t;

  struct Entry {
    /// Relative to the top-left of the cells. The phases of an oscillator may share one entry.
    Orbit orbit;
    Track track;
    std::vector<Object> objects;
  };
  struct Located {
    const Entry* entry = nullptr;  ///< valid until `limit_size`
    Cell corner;                   ///< the top-left of the cells
  };

  explicit Catalogue(const Rule& rule) : namer_(rule) {}

  /// Looks up the shape of `cluster`. A new shape is run for up to `longest` generations to find
  /// its period.
  Located find(const ArenaCluster& cluster, std::int64_t longest);
  const Entry* find(SmallShape shape, std::int64_t longest);
  /// The same for a cluster of any size, but slower.
  const Entry* find(const Cells& cluster, std::int64_t longest);
  /// Matches only ships that have been seen before, so a miss is faster than with `find`.
  Located find_known_ship(const ArenaCluster& cluster);
  /// Clears the cached shapes if there are too many.
  void limit_size();

  Object object_for(const std::string& apgcode);
  [[nodiscard]] const std::vector<std::string>& apgcodes() const { return apgcodes_; }

 private:
  /// Rows of cells, moved up and left as far as they go.
  using Shape = std::vector<Word>;
  struct ShapeHash {
    std::size_t operator()(const Shape& shape) const;
  };

  /// Sets `shape_`, and returns the top-left of the cells, if there are any.
  std::optional<Cell> take_shape(const ArenaCluster& cluster);
  [[nodiscard]] Cells shape_cells() const;
  const Entry* analyze(const Cells& cells, std::int64_t longest);
  [[nodiscard]] const Entry* listed(const Cells& cells) const;
  void list_phases(const Entry& entry);

  Namer namer_;
  Shape shape_;  // of the current cluster
  std::deque<Entry> entries_;
  std::size_t cells_held_ = 0;  // in their orbits
  std::unordered_map<Shape, const Entry*, ShapeHash> shapes_;
  std::unordered_map<Shape, const Entry*, ShapeHash> ships_;  // so few that they stay in the cache
  std::vector<const Entry*> small_ = std::vector<const Entry*>(1 << 16);  // by `SmallShape`
  std::unordered_map<Cells, const Entry*> listed_;  // large clusters, and single objects
  std::unordered_map<std::string, Object> objects_;
  std::vector<std::string> apgcodes_;
};

}  // namespace lifelab
