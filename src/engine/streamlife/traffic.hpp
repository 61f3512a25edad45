// Predicts from HashLife's own nodes how much of its work StreamLife would save.
//
// It samples work and not cells. Most cells of Golly's HashLife-friendly demonoid are in opposed
// streams, but they are only about 5% of its work, so it should stay on HashLife.
#pragma once

#include <span>

#include "engine/hashlife/store.hpp"

namespace lifelab::streamlife {

/// Whether many of these nodes are *traffic*: they hold only ships, on two opposite courses.
/// StreamLife advances such a node's layers separately, and finds their futures already known.
bool has_much_traffic(std::span<const hashlife::Id> nodes, const hashlife::Store& store,
                      const EngineContext& context);

}  // namespace lifelab::streamlife
