// Searches for spaceships, oscillators and still lifes:
//
//     Search search = search_spaceship({.distance = 1, .period = 3});
//     search.run([](const World& ship) { std::cout << to_text(ship); });
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/world.hpp>

namespace lifelab {

struct SearchOptions {
  /// Any rule with two states on the 3×3 block that has the symmetry that the search uses.
  Rule rule{};
  /// Gives every result, once up to symmetry and phase, instead of the first. It omits
  /// spaceships that are a shorter one with a repeatable section inserted.
  bool all = false;
  /// Looks for the result with the fewest cells. Each result is smaller than the one before.
  bool smallest = false;
  /// In bytes. 0 means three quarters of what the process may use.
  std::uint64_t memory = 0;
  /// 0 means one per core. With 1, no thread is started and the results come in a fixed order.
  unsigned threads = 0;
  /// A file in which the search is saved as it runs. A search that resumes from it first gives the
  /// saved results. A failed save is a warning, or a `FileError` without a warning handler.
  std::filesystem::path checkpoint{};
  /// Covers only one of `parts` parts of the space, counting from 1. A pattern may be in several.
  int part = 1;
  int parts = 1;
};

/// `odd` and `even` mirror a ship about a column or between two. `gutter` is `odd` with an empty
/// middle column.
enum class ShipSymmetry { none, odd, even, gutter };
std::string_view to_string(ShipSymmetry symmetry);
/// Throws `Error` for an unknown name.
ShipSymmetry ship_symmetry_named(std::string_view name);

/// Orthogonal spaceships of any length that move `distance` cells in exactly `period` generations.
/// A group of ships is a result only if none of them has both the period and the symmetry.
struct SpaceshipQuery {
  int distance = 1;
  int period = 2;
  /// The most columns that all phases cover together.
  std::optional<int> width{};
  /// Without a symmetry or a width, each is tried in turn, the cheapest first.
  std::optional<ShipSymmetry> symmetry{};

  /// Reads `c/4` or `2c/5`. `2c/4` is not reduced. Throws `Error` for any other direction.
  static SpaceshipQuery at_speed(std::string_view speed);
};

/// Patterns of exactly `period` whose phases all fit in a box.
struct OscillatorQuery {
  int period = 2;
  int width = 0;
  int height = 0;
  /// How far the pattern moves in one period.
  Cell move{};
  /// By the census's name.
  std::string symmetry = "C1";
};

/// Still lifes, or oscillators of exactly `period`, that contain a fragment.
struct CompletionQuery {
  int period = 1;
  /// How far outside the fragment's bounds the cells of any phase may lie.
  int margin = 4;
  /// A two-state rule to use instead of the fragment's. Unlike `with_rule`, this keeps its marks.
  std::optional<Rule> rule{};
};

struct SearchStatus {
  /// What is being searched: `period-4 c/4 spaceship up to 8 cells wide in B3/S23`.
  std::string space{};
  /// The narrower spaces that were exhausted before it.
  std::vector<std::string> earlier_spaces{};
  /// How many results have been given.
  std::uint64_t count = 0;
  /// Whether the search has nothing more to give. If it was for `all`, the space has no other
  /// result. If it was for the `smallest`, the last result is proved to be that.
  bool is_finished = false;
  /// The longest unfinished spaceship so far.
  World partial{};
  /// The branches of the search that are done, and those that are known to remain.
  std::uint64_t tasks_done = 0;
  std::uint64_t tasks_left = 0;

  /// False only if the space was exhausted. Empty while the answer is not known.
  [[nodiscard]] std::optional<bool> found() const {
    return count != 0 || is_finished ? std::optional{count != 0} : std::nullopt;
  }
};

class Searcher;

/// A search, which works only during `run` and `next`. Use it from one thread at a time.
///
/// Each result has been run to confirm its period and displacement, and is in its phase of fewest
/// cells. Its `Info` has its apgcode as the only comment, and its common name if it has one.
class Search {
 public:
  explicit Search(std::unique_ptr<Searcher> searcher);
  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search();

  /// Calls `on_find` with each result, on this thread, until the search is finished or stopped.
  /// Another call continues after a stop. Progress is counted in tasks, with no total. Throws
  /// `MemoryError` if the search outgrows its memory.
  void run(const std::function<void(const World&)>& on_find, const Control& control = {});
  /// Like `run`, but returns at the next result. Empty if the search is finished or stopped.
  std::optional<World> next(const Control& control = {});
  /// The handlers may call this too.
  [[nodiscard]] const SearchStatus& status() const;

 private:
  std::unique_ptr<Searcher> searcher_;
};

/// These return at once. They throw `Error` if the query is invalid, the rule is unsuitable, the
/// search's tables cannot fit in memory, or the checkpoint is damaged or of another search.
Search search_spaceship(const SpaceshipQuery& query, const SearchOptions& options = {});
Search search_oscillator(const OscillatorQuery& query, const SearchOptions& options = {});
/// Strict still lifes of exactly this many cells.
Search search_still_life(std::int64_t cells, const SearchOptions& options = {});

/// Patterns in which the fragment's live cells are live, and its marked cells dead: those in state
/// 4 of History or Super, or in Super's 8, 10 or 12. Every object in a result has a live cell of
/// the fragment. Results keep its position and phase, and `smallest` counts the cells of that
/// phase.
///
/// It uses one thread and ignores `options.rule`. It throws `Error` for a checkpoint or parts, and
/// unless `has_solver()`.
Search complete(const World& fragment, const CompletionQuery& query = {},
                const SearchOptions& options = {});
/// Whether this build has the SAT solver that `complete` and `predecessor` need.
bool has_solver();

}  // namespace lifelab
