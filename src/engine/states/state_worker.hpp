#pragma once

#include "engine/hashlife/worker.hpp"
#include "engine/states/byte_rule.hpp"

namespace lifelab {

/// HashLife's recursion with leaves of 4×4 bytes. A byte costs about a hundred times as much to
/// step as a bit, so it pays to look up much smaller squares than with two states.
class StateWorker final : public hashlife::Worker {
 public:
  StateWorker(hashlife::WorkerTeam& team, hashlife::Store& store, const EngineContext& context,
              unsigned number);

  hashlife::Id import_root(const StateNodes& nodes, int level,
                           const EngineContext& context) override;
  [[nodiscard]] StateNodes export_root(hashlife::Id root, int level) const override;

 private:
  void step_leaves(const hashlife::Children& leaves, int generations,
                   LeafCells& result) const override;

  ByteRule rule_;
};

}  // namespace lifelab
