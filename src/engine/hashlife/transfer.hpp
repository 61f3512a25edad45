// Converts between a world's quadtree and HashLife's, node by node. A world's leaf is a square
// here.
#pragma once

#include "engine/hashlife/worker.hpp"

namespace lifelab::hashlife {

/// The position of each row in a leaf, which depends on the kernel's number of lanes.
using RowOrder = std::array<int, 32>;
RowOrder row_order(int lanes);
Bitmap bitmap_of(const LeafQuadrants& leaves, const RowOrder& order);

/// The memory that `Worker::export_root` needs.
double export_bytes(Id node, int level, const Store& store);

}  // namespace lifelab::hashlife
