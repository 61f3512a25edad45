#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <lifelab/search.hpp>

#include "analysis/objects/naming.hpp"

namespace lifelab {

/// The x and y of each cell, relative to the top left of the bounds. There may be millions of
/// finds.
using PackedCells = std::vector<std::uint16_t>;
PackedCells pack_cells(const Cells& cells);
Cells unpack_cells(const PackedCells& packed);

/// What every result of a search must do.
struct SearchGoal {
  std::int64_t period = 1;  ///< the longest that `accepts` may accept
  std::function<bool(const Orbit&)> accepts{};
  /// No result has fewer cells.
  std::int64_t least_population = 1;
  /// For a search that also finds groups of unrelated objects: the results in such a find.
  std::function<std::vector<Orbit>(const Orbit&, const Namer&)> separate{};
};

struct VerifiedFind {
  std::string apgcode;
  PackedCells cells;  ///< of the smallest phase
};

/// The results of a search, in the order in which they were found.
class Finds {
 public:
  /// Throws `Error` if the options ask for both `all` and `smallest`.
  Finds(SearchGoal goal, const SearchOptions& options);

  /// Runs and identifies a pattern. Throws `Error` if it misses the goal. These three are
  /// thread-safe.
  [[nodiscard]] VerifiedFind verify(const Cells& cells) const;
  /// The same for each result that the goal separates from the pattern.
  [[nodiscard]] std::vector<VerifiedFind> results_in(const Cells& cells) const;
  [[nodiscard]] World world(const VerifiedFind& find) const;

  /// Keeps the find if it is new and still wanted.
  void add(VerifiedFind find);
  /// References stay valid as finds are added.
  [[nodiscard]] const std::deque<VerifiedFind>& kept() const { return kept_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Only patterns with fewer cells are still wanted.
  [[nodiscard]] std::int64_t bound() const { return bound_; }
  void tighten(std::int64_t bound) { bound_ = std::min(bound_, bound); }
  [[nodiscard]] bool wants_more() const { return bound_ > goal_.least_population; }

 private:
  [[nodiscard]] Orbit checked_orbit(const Cells& cells) const;
  [[nodiscard]] VerifiedFind identified(const Orbit& orbit) const;

  SearchGoal goal_;
  Namer namer_;
  bool wants_all_;
  bool wants_smallest_;
  std::int64_t bound_ = std::numeric_limits<std::int64_t>::max();
  std::deque<VerifiedFind> kept_;
  std::unordered_set<std::string_view> apgcodes_;
  std::uint64_t bytes_ = 0;
};

}  // namespace lifelab
