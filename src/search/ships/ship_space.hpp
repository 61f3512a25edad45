// The search for spaceships of any length, row by row (Eppstein, "Searching for Spaceships").
//
// The rows of all phases are put into one sequence, from the front of the ship to its back. With
// period p, the row below row n is n + p. Its next generation is about n + k, for a ship that moves
// k cells. So each row is constrained only by the 2p rows before it, the search's *state*, and a
// ship is a path from the empty state back to it.
//
// `ShipSpace` holds what the threads share, a `RowSequence` is one path with its look-ahead, and
// ship_explorer.cpp walks the tree of paths.
#pragma once

#include "search/ships/row_tables.hpp"
#include "search/ships/seen_states.hpp"
#include "search/space.hpp"

namespace lifelab {

/// A direction of flight, and the parity of the first row's generation. A search has more than one
/// only if the rule tells them apart.
struct Heading {
  Orientation orientation;  ///< from flying north
  int first_generation;
  std::array<RowTables*, 2> tables;  ///< for the even and the odd phases
  /// Whether a ship's mirror image is another path, so that only one of the two is needed.
  bool has_mirror_images;
};

/// A task is the index of a heading, followed by rows.
class ShipSpace final : public SearchSpace {
 public:
  ShipSpace(const SpaceshipQuery& ships, const SearchOptions& options);

  [[nodiscard]] std::string description() const override;
  [[nodiscard]] std::unique_ptr<Explorer> explorer() override;
  [[nodiscard]] bool prefers_breadth() const override { return true; }

  const SpaceshipQuery query;
  const int columns;  ///< of a `ShipRow`
  std::vector<Heading> headings;
  /// Skips a state that another path has reached. It is empty if every path is wanted.
  std::optional<SeenStates> seen;

 private:
  std::vector<std::unique_ptr<RowTables>> tables_;
  std::string directions_;  // empty if all four are covered
};

}  // namespace lifelab
