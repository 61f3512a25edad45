// The `HashLifeEngine` owns the root and chooses the length of each step. Nodes and leaves are
// records in the two `Table`s of a `Store`, which holds each distinct square once. A `Worker` runs
// the recursion on one thread. The `WorkerTeam` decides when the tables may grow or be compacted to
// their `Survivors`. transfer.hpp converts to and from a world's `Quadtree`.
//
// The tables double up to the memory limit. Then a collection runs, even in the middle of a step.
// It keeps the nodes in use, and their futures if there is room. On a torus the root is tiled with
// copies of the grid, and once a root recurs, whole cycles are skipped.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "engine/hashlife/work_log.hpp"
#include "engine/hashlife/worker_team.hpp"

namespace lifelab {

/// Gosper's algorithm: equal squares share one node, and a node caches its future, so anything that
/// repeats in space or time is computed once. It advances by powers of two. On a torus the root is
/// a square of the plane, tiled with copies of the grid.
class HashLifeEngine final : public EngineBase {
 public:
  HashLifeEngine(const StateTree& cells, const EngineContext& context,
                 hashlife::WorkerKind kind = {hashlife::make_worker<hashlife::Worker>});

  static bool runs(const Rule& rule, const Grid& grid);
  static constexpr std::string_view what_it_runs =
      "the plane and tori whose sides are powers of two";

  void advance_to(const BigInt& target, const ProgressCallback& on_progress) override;

  [[nodiscard]] BigInt generation() const override { return generation_; }
  [[nodiscard]] StateTree states() override;
  [[nodiscard]] Quadtree cells() override { return states().occupied; }
  [[nodiscard]] double bytes() const override { return store_.bytes(); }
  void drop_caches() override { team_.shrink_store(); }

  // These let StreamLife decide whether to take over. Call them only between steps.

  [[nodiscard]] Pace pace() const { return {preferred_exponent_, generation_ - start_}; }
  [[nodiscard]] const hashlife::WorkLog& work() const { return work_; }
  [[nodiscard]] const hashlife::Store& store() const { return store_; }
  /// A seeded sample of up to `count` of the nodes whose futures the last step computed.
  std::vector<hashlife::Id> sample_last_step(std::size_t count);

 private:
  void step(int exponent);
  void advance_root(int exponent);
  void step_plane(int exponent);
  void step_torus(int exponent);
  void watch_for_cycle();
  [[nodiscard]] bool is_out_of_phase() const;
  void adapt_step(const BigInt& done);
  void check_export(hashlife::Id root);
  [[nodiscard]] bool has_margin() const;
  void expand();
  bool contract();

  const EngineContext& context_;
  hashlife::Store store_;
  hashlife::Id root_ = 0;
  hashlife::Id snapshot_ = 0;  // an earlier root of a torus
  hashlife::WorkerTeam team_;
  int level_;
  Offset corner_;
  BigInt generation_;

  BigInt target_;
  BigInt start_;  // where the advance to `target_` began, possibly many calls ago
  int preferred_exponent_;
  hashlife::WorkLog work_;
  hashlife::Id nodes_before_step_ = 0;
  double last_effort_ = 0;
  double checked_bytes_ = std::numeric_limits<double>::infinity();
  double unchecked_effort_ = 0;
  std::optional<StateTree> exported_;  // caches `states()` for this generation

  int torus_level_ = 0;  // the level of the smallest square made of whole copies of the grid
  std::uint64_t steps_ = 0;
  BigInt snapshot_generation_;
  BigInt period_;  // 0 until a cycle is known
};

extern const EngineTraits hashlife_traits;

}  // namespace lifelab
