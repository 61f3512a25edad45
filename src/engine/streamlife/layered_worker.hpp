#pragma once

#include "engine/hashlife/transfer.hpp"
#include "engine/streamlife/drift.hpp"

namespace lifelab::streamlife {

using hashlife::Children;
using hashlife::Id;
using hashlife::Ids;

/// HashLife's recursion on two layers. Any id in a list may be a pair: a record whose key holds a
/// plain node or leaf for each layer. A plain id means that the outbound layer is empty. The root
/// is plain between steps, so the rest of the engine never sees a pair.
class LayeredWorker final : public hashlife::Worker {
 public:
  LayeredWorker(hashlife::WorkerTeam& team, hashlife::Store& store, const EngineContext& context,
                unsigned number);

  Id step(int level) override;

 private:
  struct LayerPair {
    Id outbound;
    Id rest;
  };
  /// What happens to an outbound layer when the other layer is empty.
  enum class Alone { stays_outbound, becomes_plain };

  [[nodiscard]] LayerPair layers_of(Id id) const;
  /// `layers` lists the outbound layers of all `ids`, followed by their other layers.
  void split(Ids ids, Ids layers) const;
  void pair(Ids layers, Ids ids, Alone alone);
  [[nodiscard]] LeafCells merged_cells(Id leaf, Id other) const;
  Id merge(int level, LayerPair layers);

  void step_squares(Ids squares, Ids futures) override;
  void step_square(Id square, LeafCells& outbound, LeafCells& rest) const;
  void step_nodes(int level, Ids nodes, Ids futures) override;
  void step_apart(int level, Ids nodes, Ids futures);
  void step_together(int level, Ids nodes, Ids futures);
  void find_layered_futures(int level, Ids layers, const hashlife::HeldIds::Scope& held);

  // The ids passed to these must be in `HeldIds`.
  bool stay_apart(int level, Id& outbound, Id& rest);
  Drifts drifts(int level, Id& node);
  Drifts find_drifts(int level, Id& node);
  Id find_lanes(int level, Id& node, unsigned course);
  void add_lanes(int level, Id& node, unsigned course, int shift, Lanes& lanes);
  [[nodiscard]] Bitmap bitmap(Id square) const;

  hashlife::RowOrder order_;
};

}  // namespace lifelab::streamlife
