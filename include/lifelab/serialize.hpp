#pragma once

#include <string>

#include <lifelab/world.hpp>

namespace lifelab {

/// A compact, fast encoding of a world's cells, for sending to another process. A dense world takes
/// one bit per cell, and a huge one stores only its distinct parts. All later releases can read it.
struct SerializedCells {
  int level = 0;    ///< the cells lie in a square 2^`level` cells wide
  Offset corner{};  ///< of that square
  std::string nodes{};
};

SerializedCells serialize(const World& world);

/// Returns the cells on the plane, under Life or, if they have states, a 256-state rule. Use
/// `with_cells_of` to give them another rule or grid. Throws `Error` if `serialized` is damaged.
World deserialize(const SerializedCells& serialized);

/// Parses a stored `Rule::to_text()` as the release that wrote it did. Throws `Error`.
Rule deserialize_rule(std::string text);

}  // namespace lifelab
