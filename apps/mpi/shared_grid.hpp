#pragma once

#include <array>
#include <functional>

#include <lifelab/simulation.hpp>

#include "engine/dense/slab.hpp"
#include "format/seal.hpp"
#include "ranks.hpp"
#include "support/thread_pool.hpp"

namespace lifelab::mpi {

/// A box or a torus of which each rank holds a slab of rows. A pass steps the slab's first and last
/// rows before the rest, so that they travel to the ranks above and below while the rest is
/// stepped. Every method is collective, except those that touch only this rank's rows.
///
/// A pass of N generations sends N rows to each of those ranks. N is 32, but less for a slab of
/// under 2,048 rows, and 8 on a torus whose rows nearly fill their last vector.
class SharedGrid {
 public:
  /// Starts empty. `setting` gives the rule, the grid, the generation and the info.
  SharedGrid(const Ranks& ranks, World setting, const SimulationOptions& options);
  SharedGrid(const SharedGrid&) = delete;
  SharedGrid& operator=(const SharedGrid&) = delete;
  ~SharedGrid() = default;

  [[nodiscard]] const World& setting() const { return setting_; }
  void set_info(const Info& info) { setting_ = setting_.with_info(info); }
  [[nodiscard]] Slab& slab() { return *slab_; }
  [[nodiscard]] const Slab& slab() const { return *slab_; }

  /// Returns 64 cells of a frame's row `y`, starting at x = 64 * `column`. Rows come in order.
  using Words = std::function<Word(std::uint64_t column, std::uint64_t y)>;
  /// Fills this rank's rows of `frame`, which must be inside the grid.
  void fill(const Window& frame, const Words& words);

  void advance(std::int64_t generations);

  /// The digest takes another pass over the cells, so only `sealed_summary` has it.
  [[nodiscard]] WorldSummary summary() const;
  [[nodiscard]] WorldSummary sealed_summary() const;
  /// The whole world on the root, and no cells elsewhere.
  [[nodiscard]] World gather() const;

 private:
  enum Side { above, below };

  void start_exchange();
  void pass(int depth, const KernelRule& rule);

  const Ranks& ranks_;
  World setting_;
  std::optional<KernelRules> rules_;
  std::optional<ThreadPool> pool_;
  std::optional<Slab> slab_;
  std::array<std::vector<Word>, 2> outgoing_;
  std::array<std::vector<Word>, 2> halos_;  // stay dead beyond a box
  std::array<MPI_Request, 4> requests_{};
  bool has_halos_ = false;
  mutable std::optional<Word> digest_;  // cached until the next step
};

}  // namespace lifelab::mpi
