#pragma once

#include <string_view>
#include <vector>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// What a picture tells about each cell.
enum class View {
  cells,      ///< whether it is live
  neighbors,  ///< its number of live neighbors, as `neighbor_counts` gives it
  diff,       ///< whether the next generation brings its birth or its death
  age,    ///< for how many consecutive generations it has been live, as far as a `History` knows
  trail,  ///< whether it is live, or else has been, as far as a `History` knows
};

/// `cells`, `neighbors`, `diff`, `age` or `trail`.
std::string_view to_string(View view);

/// A world with as much of its past as one view needs: the ages of its cells for `View::age`, where
/// they have been for `View::trail`, and nothing for the others. It is cheap to copy.
class History {
 public:
  /// Ages are told apart up to this one.
  static constexpr int greatest_age = 64;

  /// Nothing is known of what came before `first`, so its cells have age 1 and no trail.
  History(World first, View view);

  /// Makes `next` the present. For ages and trails, this throws `Error` unless its generation is
  /// the next one.
  void add(World next);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] View view() const { return view_; }
  /// The generation of the first world.
  [[nodiscard]] const BigInt& since() const { return since_; }

  /// The cells that have been live for at least the last `age` generations, from 1 to
  /// `greatest_age`. This and `trail` give bare cells, as Life on the plane, and throw `Error` if
  /// the history is for another view.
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

/// The history `generations` later.  Ages need only the last 63
/// generations one by one, so the run may have any length. A trail needs all of them, and more than
/// 100,000 throw `Error`.
History run_with_history(History history, const BigInt& generations,
                         const SimulationOptions& options = {}, const Control& control = {});

}  // namespace lifelab
