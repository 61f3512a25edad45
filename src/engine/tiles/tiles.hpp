// The `TileEngine` steps only the tiles near a change. The `TileMap` holds the tiles and links each
// to its neighbors. An `EdgeTile` is one that must fetch some of its surroundings across the grid's
// edge.
#pragma once

#include <unordered_map>
#include <vector>

#include "engine/pass_engine.hpp"
#include "engine/tiles/edge_tile.hpp"

namespace lifelab {

/// Steps only the regions that change. A tile is awake for a pass if it, or the part of a neighbor
/// that it can see, differs from two passes ago. Otherwise the pass's output buffer already holds
/// the right cells, so still lifes and oscillators of period 2 and 4 cost nothing.
class TileEngine final : public PassEngine {
 public:
  TileEngine(const Quadtree& cells, const EngineContext& context);

  [[nodiscard]] Quadtree cells() override { return map_.cells(current_); }
  [[nodiscard]] BigInt population() override { return map_.population(current_); }
  [[nodiscard]] std::optional<Window> bounds() override { return map_.bounds(current_); }
  [[nodiscard]] double bytes() const override { return map_.bytes(); }

 private:
  /// Storage for a list that is filled through a pointer.
  template <typename Item>
  struct List {
    std::vector<Item> room;
    std::size_t size = 0;

    Item* start(std::size_t most) {
      size = 0;
      if (room.size() < most) room = std::vector<Item>(most + most / 4);
      return room.data();
    }
    void end_at(const Item* end) { size = end - room.data(); }
    [[nodiscard]] std::span<Item> items() { return {room.data(), size}; }
  };
  /// The results of one thread's part of a pass.
  struct alignas(64) Changes {
    List<TileId> woken;
    List<Frontier> frontier;
  };

  Pass pass(int most) override;
  bool take_snapshot() override;
  bool matches_snapshot() override;
  [[nodiscard]] bool is_as_in_snapshot(const Cell& place) const;
  [[nodiscard]] double nanoseconds_for_awake() const;
  void restart();
  void wake_for_changes();
  void take_out_edge_tiles();
  void step_awake(int generations);
  void step_part(unsigned part, unsigned parts, int generations);

  KernelRules rules_;
  TileMap map_;
  unsigned current_ = 0;  // the buffer with the current generation
  int stride_ = 0;        // generations in each pass since the last restart
  std::uint64_t round_ = 0;
  std::vector<std::uint64_t> last_woken_;  // the round in which each tile was last woken
  std::size_t tidy_above_ = 0;
  std::vector<TileId> added_;  // tiles just added at the frontier
  List<TileId> awake_;
  std::vector<const EdgeTile*> awake_at_edge_;
  std::unordered_map<TileId, EdgeTile> edge_tiles_;
  std::vector<Changes> changes_;
  std::unordered_map<Cell, TileRows> snapshot_;  // only the tiles that had live cells
  Cell unequal_tile_;
};

extern const EngineTraits tile_traits;

}  // namespace lifelab
