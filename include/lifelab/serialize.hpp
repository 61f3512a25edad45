#pragma once

#include <string>

#include <lifelab/world.hpp>

namespace lifelab {

/// A world's cells in a compact form that is quick to make and to read, for sending to another
/// process. It takes a bit a cell for a dense world, and only the distinct parts of a huge one.
/// Every later release reads it.
struct SerializedCells {
  int level = 0;    ///< the cells lie in a square of 2^`level` cells a side
  Offset corner{};  ///< of that square
  std::string nodes{};
};

SerializedCells serialize(const World& world);

/// Gives the cells on the plane, under Life or, if they have states, a rule with 256 of them;
/// `with_cells_of` brings them into another setting. Throws `Error` if `serialized` is damaged.
World deserialize(const SerializedCells& serialized);

/// The rule of a stored `Rule::to_text()`, as the release that stored it ran it. Throws `Error`.
Rule deserialize_rule(std::string text);

}  // namespace lifelab
