#include <set>

#include "analysis/objects/groups.hpp"
#include "analysis/objects/orbit.hpp"

namespace lifelab {
namespace {

/// Numbers the cells of all phases, and groups them into islands. Two cells are on one island if
/// they touch, in one generation or in two consecutive ones.
class Islands {
 public:
  Islands(const Orbit& orbit, const Stepper& stepper) : firsts_{0} {
    for (const Cells& phase : orbit.phases) firsts_.push_back(firsts_.back() + phase.size());
    Groups groups{firsts_.back()};
    for (std::int64_t time = 0; time < orbit.period(); ++time) {
      const std::size_t first = firsts_[time];
      const std::size_t size = orbit.phases[time].size();
      const std::size_t next_first = firsts_[(time + 1) % orbit.period()];
      const auto links = stepper.links(orbit.phases[time], orbit.at(time + 1));
      for (std::size_t i = 0; i < links.size(); ++i)
        groups.join(first + links[i], i < size ? first + i : next_first + (i - size));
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
  Stepper::Influences influences;  // of each island

  friend bool operator<(const Gap& a, const Gap& b) {
    return std::tie(a.influences, a.is_odd) < std::tie(b.influences, b.is_odd);
  }
};

std::vector<Gap> gaps_of(const Orbit& orbit, const Islands& islands, const Stepper& stepper) {
  std::set<Gap> gaps;
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    stepper.for_each_gap(
        orbit.phases[time], [&](std::size_t i) { return islands.of(islands.first_at(time) + i); },
        [&](const Stepper::Influences& each) {
          gaps.insert({orbit.is_odd_at(time), each});
        });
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
    Stepper::Influences sums;
    for (const auto& [island, influence] : gap.influences) sums[objects.find(island)] += influence;
    for (const auto& [object, sum] : sums) {
      if (!stepper_.gives_birth(sum, gap.is_odd)) continue;
      Need need{object, {}};
      for (const auto& other : sums) {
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
