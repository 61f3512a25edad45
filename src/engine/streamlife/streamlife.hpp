// StreamLife is the `HashLifeEngine` with a `LayeredWorker` instead of its `Worker`.
//
// Where two streams of gliders pass each other, every relative position makes new nodes, and
// HashLife learns nothing. So during a step the cells are kept in two layers: the ships that fly
// north or due west, and the rest. Where the layers cannot touch, each is advanced alone, and its
// futures are found again whatever the other does. drift.hpp checks the cells for that.
//
// It is exact however the cells are split into layers, because a node's layers are always advanced
// together unless both of these conditions hold:
//
// 1. Each layer drifts: 4 generations only shift it, and the two shifts are opposite. This is found
//    by stepping the cells. Every later 4 generations then shift it again, so it never leaves the
//    lanes, the lines along the shift, that it covers in the first 4.
// 2. The lanes of the two layers are so far apart that no cell has neighbors in both.
//
// Then each cell sees at most one layer, and does what it would do in that layer alone.
//
// It helps only with ships at the speeds of Life's glider and lightweight spaceship. traits.cpp
// decides when it takes over from HashLife, whose step length it keeps. `auto` changes back only
// if memory runs out, or if another engine wins a challenge in between.
#pragma once

#include "engine/engine.hpp"

namespace lifelab {

extern const EngineTraits streamlife_traits;

}  // namespace lifelab
