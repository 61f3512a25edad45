// Predicts from HashLife's own nodes how much of its work StreamLife would save.
#pragma once

#include <span>

#include "engine/hashlife/store.hpp"

namespace lifelab::streamlife {

/// Whether many of these nodes are *traffic*: they hold only ships, on two opposite courses.
/// StreamLife advances such a node's layers separately, and finds their futures already known.
bool has_much_traffic(std::span<const hashlife::Id> nodes, const hashlife::Store& store,
                      const EngineContext& context);

}  // namespace lifelab::streamlife
