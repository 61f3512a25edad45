// The search for a world's fate, which `run_until_stable`, `identify` and the census share.
//
// A `Settling` runs the world, and periodically sends a `Probe` ahead that counts populations. What
// those suggest is then checked cell by cell: a `Cycle` if the whole world repeats, ash if it is
// made of objects that never meet again, or `Growth` if its motion is regular. If it is a
// `Constellation` of objects that meet only much later, the run leaps to that time. All these runs
// share the stop token and the progress report of one `AnalysisContext`.
//
// For example, the R-pentomino never repeats as a whole, because six gliders escape. But its
// population stays at 116, which suggests ash. The cells are split into clusters too far apart to
// interact within a period, and each is checked to repeat on its own. A glider follows a straight
// line, so arithmetic shows that it never nears another cluster. Ash is noticed late, so ash.cpp
// then runs the clusters backward to find where it began: at generation 1103.
//
// Growth needs more than a trend. Gosper's gun gains 5 cells every 30 generations, but a stream of
// gliders may still hit something; see `confirm_growth`.
//
// Under History and Super the run keeps annotations, and looks see the world `without_annotations`.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/constellation.hpp"
#include "analysis/cycle.hpp"
#include "analysis/growth.hpp"

namespace lifelab {

/// A run that pauses at growing intervals to look for signs of its fate. The result depends only on
/// the cells and the limit, never on timing.
class Settling {
 public:
  struct Settings {
    BigInt limit;
    /// Whether to run on to the limit when the world is seen to grow.
    bool outlasts_growth = false;
    /// The search gives up above this population.
    std::optional<BigInt> largest{};
    /// The most work for one look ahead, counted as its generations times the world's leaves.
    double look_work = 0x1p22;
    /// `is_save_due` is called between steps. If it returns true, `save` is called with the world.
    std::function<bool()> is_save_due{};
    std::function<void(const World&)> save{};
  };

  /// `known` holds some generations of one run, in order. The run began at the first, and resumes
  /// from the last. Throws `Error` if the limit is negative.
  Settling(std::vector<World> known, Settings settings, AnalysisContext context);

  /// Asked after each look that finds nothing, with the world and the populations that it saw.
  using GivesUp = std::function<bool(const World&, const std::vector<std::int64_t>&)>;

  /// Runs until the fate is known, the limit is reached or a stop is requested.
  void search(const GivesUp& gives_up = {});

  /// The first stable generation, or else the one that the run has reached.
  [[nodiscard]] World world() const { return stable_ ? *stable_ : driver_->world(); }
  [[nodiscard]] BigInt generations_run() const {
    return driver_->generation() - start().generation();
  }
  [[nodiscard]] Engine engine() const { return driver_->chooser().name(); }
  [[nodiscard]] const AnalysisContext& context() const { return context_; }

  [[nodiscard]] bool is_stable() const { return stable_.has_value(); }
  /// The period of a stable world. On the plane it ignores escaping spaceships.
  [[nodiscard]] std::optional<BigInt> period() const;
  /// A stable world has one of these two.
  [[nodiscard]] const std::optional<Cycle>& cycle() const { return cycle_; }
  [[nodiscard]] const std::optional<Constellation>& ash() const { return ash_; }
  [[nodiscard]] const std::optional<Growth>& growth() const { return growth_; }

 private:
  /// An interval in which ships move but nothing interacts.
  struct Flight {
    std::optional<BigInt> length;  ///< nothing if it has no end
    World landing;                 ///< at its end, or at the limit if that comes first
  };

  [[nodiscard]] const World& start() const { return history_.front(); }
  [[nodiscard]] bool is_on_plane() const { return start().grid() == Grid::plane(); }
  /// The generations since the last leap. Looks are spaced by this, as if the run had begun there.
  [[nodiscard]] BigInt age() const { return generations_run() - landed_at_; }
  [[nodiscard]] BigInt generations_left() const { return settings_.limit - generations_run(); }
  [[nodiscard]] bool has_found() const { return stable_ || growth_ || flight_; }
  [[nodiscard]] bool flight_outlasts_search() const;
  [[nodiscard]] bool may_leap_on_grid(const World& world) const;
  [[nodiscard]] bool has_room_for(const World& world, std::size_t copies) const;
  void advance_to(const BigInt& generations);
  void leap();
  void remember(const World& world);
  void look(const World& world);
  void look_on_grid(const World& world);
  void look_ahead(const World& world, std::int64_t samples, int stride);
  [[nodiscard]] std::int64_t long_look_samples(const World& world) const;
  void try_ash(const World& world, std::int64_t longest_period);
  void settle_in(const Cycle& multiple);
  void circle_torus(const World& world, const Cycle& cycle, std::int64_t looked_at);

  Settings settings_;
  AnalysisContext context_;
  std::vector<World> history_;  // the start, the ends of leaps, and the latest few looks
  std::ptrdiff_t pinned_;       // the number of leading entries that are never dropped
  std::unique_ptr<Driver> driver_;
  BigInt next_long_look_;    // in terms of `age()`
  BigInt next_useful_look_;  // until then a look would only see growth that is known to end
  std::optional<Flight> flight_;
  BigInt landed_at_;
  int leaps_ = 0;

  std::optional<World> stable_;
  std::optional<Cycle> cycle_;
  std::optional<Constellation> ash_;
  std::optional<Growth> growth_;
  std::vector<std::int64_t> populations_seen_;  // in the latest look
};

}  // namespace lifelab
