// Macrocell lists the distinct nodes of a quadtree, children first, from leaves of 8×8 cells, or
// with states from nodes of 2×2. The root's south-east child starts at (0, 1).
#pragma once

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

inline constexpr std::string_view macrocell_tag = "[M2]";
/// Ends the first line if the last line has a checksum of the nodes. Golly drops both on saving.
inline constexpr std::string_view with_checksum = ", with #CRC)";

/// The level of the root that lifelab writes for cells with these bounds.
int root_level(const Window& bounds);

/// Reads from the `[M2]` line.
Pattern read_macrocell(Reading& reading);
void write_macrocell(const World& world, Sink& out);
/// The same, within the limit of `Encoding::memory`.
void write_macrocell_within(std::uint64_t memory, const World& world, Sink& out);

}  // namespace lifelab
