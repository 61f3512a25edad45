#include <algorithm>

#include <fmt/core.h>

#include "analysis/statistics/statistics.hpp"

namespace lifelab {
namespace {

bool turns_into(const Cells& a, const Orientation& orientation, const Cells& b) {
  if (a.size() != b.size()) return false;
  Cell first = orientation.of(a.front());
  for (const Cell& cell : a) first = std::min(first, orientation.of(cell));
  return std::ranges::all_of(a, [&, move = b.front() - first](const StateCell& cell) {
    return state_at(b, orientation.of(cell) + move) == cell.state;
  });
}

bool is_mirroring(const Orientation& orientation) {
  return orientation.right.x * orientation.down.y < orientation.right.y * orientation.down.x;
}

}  // namespace

bool are_alike(const Cells& a, const Cells& b, const Namer& namer) {
  return std::ranges::any_of(namer.orientations(),
                             [&](const Orientation& each) { return turns_into(a, each, b); });
}

std::string symmetry_of(const Cells& cells, const Namer& namer) {
  std::vector<Orientation> group = namer.orientations();
  std::erase_if(group, [&](const Orientation& each) { return !turns_into(cells, each, cells); });
  const auto mirror = std::ranges::find_if(group, is_mirroring);
  const bool has_mirror = mirror != group.end();
  std::string name = fmt::format("{}{}", has_mirror ? 'D' : 'C', group.size());
  if (group.size() == 1 || namer.is_hexagonal()) return name;

  // A centre or a mirror lies on one cell, between two, or between four.
  const auto [first, last] = box_of(cells);
  const int across = (last.x - first.x) % 2 == 0 ? 1 : 2;
  const int down = (last.y - first.y) % 2 == 0 ? 1 : 2;
  if (!has_mirror || group.size() == 8) return fmt::format("{}_{}", name, across * down);
  const bool is_diagonal = mirror->right.x == 0;
  if (group.size() == 4) return fmt::format("D4_{}{}", is_diagonal ? 'x' : '+', across * down);
  return is_diagonal ? "D2_x" : fmt::format("D2_+{}", mirror->right.x < 0 ? across : down);
}

}  // namespace lifelab
