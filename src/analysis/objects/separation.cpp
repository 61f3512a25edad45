#include <map>
#include <set>

#include "analysis/objects/groups.hpp"
#include "analysis/objects/orbit.hpp"

namespace lifelab {
namespace {

/// Numbers the live cells of all phases, and groups them into islands. Two cells are on one island
/// if they touch, or if one was in the other's 3×3 block a generation earlier.
class Islands {
 public:
  Islands(const Orbit& orbit, const Stepper& stepper) : firsts_{0} {
    for (const Cells& phase : orbit.phases) firsts_.push_back(firsts_.back() + phase.size());
    Groups groups{firsts_.back()};
    for (std::int64_t time = 0; time < orbit.period(); ++time) {
      const std::size_t first = firsts_[time];
      for_each_close_pair(orbit.phases[time], 1, [&](std::size_t i, std::size_t j) {
        if (stepper.touches(orbit.phases[time][j] - orbit.phases[time][i]))
          groups.join(first + i, first + j);
      });
      std::size_t child = firsts_[(time + 1) % orbit.period()];
      for (const Cell& cell : orbit.at(time + 1)) {
        stepper.for_each_touching(
            orbit.phases[time], cell,
            [&](std::size_t parent, unsigned /*bit*/) { groups.join(child, first + parent); });
        ++child;
      }
    }
    islands_ = groups.numbered();
  }

  [[nodiscard]] std::size_t count() const { return std::ranges::max(islands_) + 1; }
  [[nodiscard]] std::size_t of(std::size_t number) const { return islands_[number]; }
  /// The number of the first cell of a phase.
  [[nodiscard]] std::size_t first_at(std::int64_t time) const { return firsts_[time]; }

 private:
  std::vector<std::size_t> firsts_;  // the number of each phase's first cell
  std::vector<std::size_t> islands_;
};

/// A cell between islands that stays dead. If an object alone would cause a birth there, the other
/// islands are what prevents it, so that object must be joined with some of them.
struct Gap {
  bool is_odd;
  std::map<std::size_t, unsigned> blocks;  // each island's cells around the gap

  friend bool operator<(const Gap& a, const Gap& b) {
    return std::tie(a.blocks, a.is_odd) < std::tie(b.blocks, b.is_odd);
  }
};

std::vector<Gap> gaps_of(const Orbit& orbit, const Islands& islands, const Stepper& stepper) {
  std::set<Gap> gaps;
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    const Cells& cells = orbit.phases[time];
    const std::size_t first = islands.first_at(time);
    Cells between;
    for_each_close_pair(cells, out_of_reach - 1, [&](std::size_t i, std::size_t j) {
      if (islands.of(first + i) == islands.of(first + j)) return;
      for (int place = 0; place < 9; ++place) {
        const Cell centre = cells[i] + Cell{place % 3 - 1, place / 3 - 1};
        if (Box{centre, centre}.widened(1).contains(cells[j])) between.push_back({centre});
      }
    });
    for (const Cell& centre : in_order(std::move(between))) {
      Gap gap{orbit.is_odd_at(time), {}};
      stepper.for_each_touching(cells, centre, [&](std::size_t i, unsigned bit) {
        gap.blocks[islands.of(first + i)] |= bit;
      });
      if (gap.blocks.size() > 1) gaps.insert(std::move(gap));
    }
  }
  return {gaps.begin(), gaps.end()};
}

/// Finds the fewest joins of islands that leave every gap dead.
class Joiner {
 public:
  Joiner(std::vector<Gap> gaps, const Stepper& stepper)
      : gaps_(std::move(gaps)), stepper_(stepper) {}

  Groups solve(std::size_t islands) {
    search(Groups{islands}, 0);
    return *best_;
  }

 private:
  /// An object that would cause a birth in a gap, and the others there, one of which it must join.
  struct Need {
    std::size_t object;
    std::vector<std::size_t> partners;
  };

  std::optional<Need> need_at(const Gap& gap, Groups& objects) const {
    std::map<std::size_t, unsigned> blocks;
    for (const auto& [island, block] : gap.blocks) blocks[objects.find(island)] |= block;
    for (const auto& [object, block] : blocks) {
      if (!stepper_.transition(gap.is_odd).next_state(block)) continue;
      Need need{object, {}};
      for (const auto& other : blocks) {
        if (other.first != object) need.partners.push_back(other.first);
      }
      return need;
    }
    return std::nullopt;
  }

  /// Makes every join for which there is only one possible partner. Returns a need that has
  /// several, if any is left.
  std::optional<Need> join_forced(Groups& objects, std::size_t& joins) {
    while (true) {
      const std::size_t before = joins;
      std::optional<Need> open;
      for (const Gap& gap : gaps_) {
        auto need = need_at(gap, objects);
        if (need && need->partners.size() == 1) {
          objects.join(need->object, need->partners.front());
          ++joins;
        } else if (need && !open) {
          open = std::move(need);
        }
      }
      effort_ += gaps_.size();
      if (joins == before) return open;
    }
  }

  void search(Groups objects, std::size_t joins) {
    const auto need = join_forced(objects, joins);
    if (best_ && joins + (need ? 1 : 0) >= fewest_joins_) return;
    if (!need) {
      best_ = std::move(objects);
      fewest_joins_ = joins;
      return;
    }
    for (const std::size_t partner : need->partners) {
      // For a huge, tangled cluster, settle for a good split instead of the best.
      if (best_ && effort_ > 1 << 20) return;
      Groups joined = objects;
      joined.join(need->object, partner);
      search(std::move(joined), joins + 1);
    }
  }

  std::vector<Gap> gaps_;
  const Stepper& stepper_;
  std::optional<Groups> best_;
  std::size_t fewest_joins_ = 0;
  std::size_t effort_ = 0;
};

}  // namespace

std::vector<Cells> strict_objects(const Orbit& orbit, const Stepper& stepper) {
  const Islands islands{orbit, stepper};
  const Cells& cells = orbit.phases.front();
  if (islands.count() == 1) return {cells};
  Groups objects = Joiner{gaps_of(orbit, islands, stepper), stepper}.solve(islands.count());
  return objects.split(cells, [&](std::size_t i) { return islands.of(i); });
}

}  // namespace lifelab
