// Every search walks a tree of choices, its `SearchSpace`. A `Task` names a part of the tree that
// is still to be explored. An `Explorer` works on one task for a bounded time, and hands back what
// it did not reach as further tasks. So threads, checkpoints, parts and MPI only move tasks around,
// and a space is exhausted when no task is left.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <lifelab/search.hpp>

#include "analysis/objects/cells.hpp"

namespace lifelab {

/// A path from the root, in the space's own encoding. The empty task is the whole space.
using Task = std::vector<std::uint16_t>;

/// One call of `Explorer::explore`: its limits, and what it produced.
struct Exploration {
  /// Counted, not timed, so that a call is repeatable. A unit takes about 100 ns.
  std::int64_t budget = 0;
  /// Only patterns with fewer cells in their smallest phase are wanted.
  std::int64_t population_bound = std::numeric_limits<std::int64_t>::max();
  /// Every job that splits a search into parts must get the same tasks. So it may not use a cache,
  /// whose contents depend on the memory.
  bool is_splitting = false;
  /// Memory is short, so go depth first, which leaves the fewest tasks.
  bool is_cramped = false;

  /// Together these cover all of the task that was not explored. The most promising is first.
  std::vector<Task> rest{};
  /// One phase of each find. They are verified, and their duplicates removed, by the caller.
  std::vector<Cells> found{};
  /// The longest unfinished spaceship that this explorer has seen, if it is new.
  Cells partial{};
};

/// One thread's working state.
class Explorer {
 public:
  virtual ~Explorer() = default;
  /// Always makes progress, however small the budget. Throws `Error` if the task is not one of this
  /// space's, as from a damaged checkpoint.
  virtual void explore(const Task& task, Exploration& exploration) = 0;
};

class SearchSpace {
 public:
  virtual ~SearchSpace() = default;
  /// As in "No ...": `period-4 c/4 spaceship up to 8 cells wide`.
  [[nodiscard]] virtual std::string description() const = 0;
  /// Explorers of one space may run at the same time.
  [[nodiscard]] virtual std::unique_ptr<Explorer> explorer() = 0;
  /// Whether the tree is so deep that the shortest tasks should go first, while memory allows.
  /// Otherwise the search is depth first.
  [[nodiscard]] virtual bool prefers_breadth() const { return false; }
};

/// These throw `Error` if the query is invalid, the rule is unsuitable, or the tables do not fit in
/// `options.memory`. They are quick: tables are filled as they are needed.
/// The query of `spaceship_space` must have a width and a symmetry.
std::unique_ptr<SearchSpace> spaceship_space(const SpaceshipQuery& query,
                                             const SearchOptions& options);
std::unique_ptr<SearchSpace> oscillator_space(const OscillatorQuery& query,
                                              const SearchOptions& options);
std::unique_ptr<SearchSpace> still_life_space(std::int64_t cells, const SearchOptions& options);

/// The width of a ship when `columns` of its columns are searched. The others are their mirror
/// image.
int ship_width(int columns, ShipSymmetry symmetry);

/// The queries to search in turn: smaller boxes, which give a compact result early, and last
/// `query`.
std::vector<OscillatorQuery> growing_boxes(const OscillatorQuery& query,
                                           const SearchOptions& options);

}  // namespace lifelab
