// The past of a world of ships and periodic objects. `constellation_of` splits the world into
// bodies, whose positions can then be calculated for any time. That past is real as far back as the
// `last_clash`, the latest generation in which two of them would have touched or interacted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/constellation.hpp"

namespace lifelab {

/// The objects of a world, however close together, as they run on the plane. Throws `Error`, saying
/// where, if some cells are not in a ship or a periodic object. Given `loose`, it adds
/// their number to that instead.
Constellation constellation_of(const World& world, const Control& control = {},
                               std::int64_t* loose = nullptr);

/// Such as `the glider at (3, -5)`.
std::string name_and_place(const Constellation& all, const Body& body);

struct Clash {
  const Body* first;  ///< these point into the constellation
  const Body* second;
  BigInt time;  ///< negative
};

/// The latest clash in the past `generations`, or in the whole past. It calls `poll_control`.
std::optional<Clash> last_clash(const Constellation& all,
                                const std::optional<BigInt>& generations = {});

}  // namespace lifelab
