#pragma once

#include <string_view>
#include <vector>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// What a picture shows about each cell.
enum class View {
  cells,      ///< whether it is live
  neighbors,  ///< its number of live neighbors, as `neighbor_counts` gives it
  diff,       ///< whether it is born or dies in the next generation
  age,        ///< how many consecutive generations it has been live, within the `History`
  trail,      ///< whether it is live or has ever been, within the `History`
};

/// `cells`, `neighbors`, `diff`, `age` or `trail`.
std::string_view to_string(View view);

/// A world plus the past that one view needs: cell ages for `View::age`, every cell that has been
/// live for `View::trail`, and nothing for the other views. It is cheap to copy.
class History {
 public:
  /// Ages are capped at this value.
  static constexpr int greatest_age = 64;

  /// Starts a history at `first`, whose cells have age 1 and no trail.
  History(World first, View view);

  /// Makes `next` the current world. For ages and trails, throws `Error` unless `next` is exactly
  /// one generation later.
  void add(World next);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] View view() const { return view_; }
  /// The generation of the first world.
  [[nodiscard]] const BigInt& since() const { return since_; }

  /// The cells that have been live for at least the last `age` generations (1 to `greatest_age`).
  /// This and `trail` return positions only, as Life on the plane, and throw `Error` if the history
  /// is for another view.
  [[nodiscard]] World aged(int age) const;
  /// The cells that are live, or have been.
  [[nodiscard]] World trail() const;
  /// The history of the cells inside `window`.
  [[nodiscard]] History cropped(const Window& window) const;

 private:
  World world_;
  View view_;
  BigInt since_;
  std::vector<World> layers_;
};

/// The history `generations` later. Ages depend only on the last 63 generations, so the run can be
/// any length. A trail needs every generation, and throws `Error` for more than 100,000.
History run_with_history(History history, const BigInt& generations,
                         const SimulationOptions& options = {}, const Control& control = {});

}  // namespace lifelab
