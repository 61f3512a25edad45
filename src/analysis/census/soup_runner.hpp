#pragma once

#include <vector>

#include "analysis/census/catalogue.hpp"

namespace lifelab {

/// The quick way through an ordinary soup. It is exact, and declines whatever it cannot be sure of.
///
/// Ships that leave are taken off the arena, which then can fall asleep. Their paths stay behind as
/// tripwires: should anything stir there later, the soup is run again with the ships left in for as
/// long as there is room.
class SoupRunner {
 public:
  SoupRunner(const Kernel& kernel, const Rule& rule, Catalogue& catalogue)
      : arena_(kernel, rule), catalogue_(catalogue) {}

  /// Whether the soup was seen to settle within `limit` generations.
  bool run(const SoupRows& soup, std::int64_t limit);

  /// After a run that settled: what it left, and a generation at which it was stable.
  [[nodiscard]] const std::vector<Catalogue::Object>& objects() const { return objects_; }
  [[nodiscard]] std::int64_t generation() const { return arena_.generation(); }

 private:
  enum class End { settled, tripped, declined };

  struct Ship {
    const Catalogue::Entry* entry;
    Track track;
    std::int64_t taken_at;
  };

  End attempt(const SoupRows& soup, std::int64_t limit, bool is_patient);
  bool advance(int generations);
  void look_for_ships(bool is_patient);
  void take_ships(const Cell& seed, bool may_study);
  bool lift_ship(const Cell& seed, bool may_study);
  End finish(std::int64_t period);
  [[nodiscard]] bool may_ships_meet() const;

  Arena arena_;
  Catalogue& catalogue_;
  std::vector<Ship> ships_;
  std::vector<Patch> lifted_;  // ships that are off the arena on trial
  ArenaBlocks tripwires_{};
  ArenaBlocks examined_{};
  Patch patch_;
  std::vector<Catalogue::Object> objects_;
};

}  // namespace lifelab
