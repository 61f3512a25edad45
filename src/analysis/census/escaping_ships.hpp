#pragma once

#include <vector>

#include "analysis/census/catalogue.hpp"

namespace lifelab {

/// Ships that have been removed from an arena so that it can sleep. Their positions are calculated
/// instead of stepped, and each is put back before anything can reach it.
class EscapingShips {
 public:
  /// The generations from one `update` to the next.
  static constexpr int interval = 16;

  struct Ship {
    const Catalogue::Entry* entry;
    Cell place;  ///< added to the orbit's cells
    std::int64_t taken_at;
    Track track;

    [[nodiscard]] Cells at(std::int64_t time) const {
      return moved(entry->orbit.at(time - taken_at), place);
    }
  };

  EscapingShips(Arena& arena, Catalogue& catalogue) : arena_(arena), catalogue_(catalogue) {}

  void start();
  /// Puts back the ships that could be reached before the next call, and removes those that are
  /// escaping. Returns false if there was no room to put one back.
  bool update();
  /// Puts back the ships that have anything in their paths. False as above.
  bool recall_blocked();
  [[nodiscard]] bool is_path_clear(const Ship& ship, std::int64_t from, Arena::Layer layer) const;

  [[nodiscard]] const std::vector<Ship>& ships() const { return ships_; }

 private:
  template <typename Test>
  bool recall(const Test& must_return);
  [[nodiscard]] Box surroundings(const Ship& ship) const;
  void examine(int strip, int block);
  void remove_group(const Cell& seed, bool may_analyze);
  bool remove_ship(const Cell& seed, bool may_analyze);
  bool clear_way(std::size_t ship, bool may_analyze);

  Arena& arena_;
  Catalogue& catalogue_;
  std::vector<Ship> ships_;
  std::vector<ArenaCluster> removed_;  // ships that are tentatively removed
  ArenaBlocks examined_{};
  ArenaCluster cluster_;
};

}  // namespace lifelab
