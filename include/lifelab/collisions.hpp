// Lists the ways in which two objects can collide.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <lifelab/identify.hpp>

namespace lifelab {

struct Collision {
  /// The two objects shortly before they meet. The first spaceship is as it was given.
  World world{};
  /// The degrees between their courses: 180 is head on, 0 is overtaking. Empty if one is at rest.
  std::optional<int> angle{};
  /// The last generation of `world` in which both are undisturbed.
  std::int64_t contact = 0;
  /// The first stable generation of `world`. Empty if it grows or has not settled.
  std::optional<std::int64_t> lifespan{};
  /// What it leaves, escaping spaceships included, the commonest first.
  std::vector<ObjectCount> objects{};
  /// The same in words, as in `2 block + glider`; or `nothing`, `grows` or `unsettled`.
  std::string result{};
};

struct CollisionOptions {
  /// Keeps the collisions that leave the same objects as this pattern does, in any arrangement.
  std::optional<World> result{};
  /// Keeps those that leave at least these objects.
  std::optional<World> contains{};
  /// A collision that lasts longer, or exceeds 50,000 cells, is unsettled.
  std::int64_t limit = 100'000;
  /// 0 means one per core. The result does not depend on it.
  unsigned threads = 0;
};

/// Every way in which a spaceship from afar can hit another spaceship or a periodic object on the
/// plane, sorted by angle and result. Collisions that differ only by a move, by waiting or by a
/// symmetry of the rule are listed once. If one world's rule is Life, the other's rule is used.
///
/// Throws `Error` unless both repeat within 4,096 generations and one moves, or if there are more
/// than a million placements to try. Progress is counted in collisions.
std::vector<Collision> collisions(const World& a, const World& b,
                                  const CollisionOptions& options = {},
                                  const Control& control = {});

/// Up to 1,000 collisions in one world, placed so that they and their escaping spaceships never
/// disturb each other. Those that do not settle are left out, with a warning.
///
/// Each is labelled with its number, from 1, and its result. The labels are marks of the rule's
/// History form, or dying cells; a rule with neither has none. The comments give each position.
World collision_sheet(std::span<const Collision> collisions, const Control& control = {});

}  // namespace lifelab
