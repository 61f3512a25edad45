// Between a world's quadtree and HashLife's, node by node. A world's leaf is one of our squares.
#pragma once

#include "engine/hashlife/worker.hpp"

namespace lifelab::hashlife {

/// No garbage may be collected meanwhile.
Id import_node(const Node* node, int level, Worker& worker, const EngineContext& context);
NodePtr export_node(Id node, int level, const Store& store, int lanes);
/// The memory that `export_node` takes.
double export_bytes(Id node, int level, const Store& store);

}  // namespace lifelab::hashlife
