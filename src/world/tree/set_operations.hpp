#pragma once

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// Which cells a set operation keeps.
struct SetOperation {
  bool only_left;
  bool only_right;
  bool both;
};

inline constexpr SetOperation set_union{.only_left = true, .only_right = true, .both = true};
inline constexpr SetOperation set_intersection{
    .only_left = false, .only_right = false, .both = true};
inline constexpr SetOperation set_difference{.only_left = true, .only_right = false, .both = false};
inline constexpr SetOperation set_exclusion{.only_left = true, .only_right = true, .both = false};

Quadtree combine(const Quadtree& left, const Quadtree& right, SetOperation operation);

bool same_cells(const Quadtree& a, const Quadtree& b);

}  // namespace lifelab
