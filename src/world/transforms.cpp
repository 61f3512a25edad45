// Rotations and reflections of a world.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lifelab/world.hpp>

#include "support/text.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/rule_file/table_symmetry.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

struct NamedSymmetry {
  std::string_view name;
  Symmetry symmetry;
};

/// The first four are the clockwise quarter turns.
constexpr std::array<NamedSymmetry, 8> named_symmetries{{
    {"identity", {}},
    {"rcw", {.swap = true, .reverse_x = true}},
    {"flip", {.reverse_x = true, .reverse_y = true}},
    {"rccw", {.swap = true, .reverse_y = true}},
    {"flip_x", {.reverse_x = true}},
    {"flip_y", {.reverse_y = true}},
    {"swap_xy", {.swap = true}},
    {"swap_xy_flip", {.swap = true, .reverse_x = true, .reverse_y = true}},
}};

Symmetry transform_named(std::string_view name) {
  std::string choices;
  for (const NamedSymmetry& each : named_symmetries) {
    if (to_lower(name) == each.name) return each.symmetry;
    choices.append(choices.empty() ? "" : ", ").append(each.name);
  }
  throw Error(fmt::format("{} is not a transform; choose from {}", quote(name), choices));
}

bool has_symmetry(const Rule& rule, const Symmetry& symmetry) {
  if (rule == Rule{}) return true;
  const Cell x{symmetry.reverse_x ? -1 : 1, 0};
  const Cell y{0, symmetry.reverse_y ? -1 : 1};
  const Orientation orientation = symmetry.swap ? Orientation{y, x} : Orientation{x, y};
  const RuleDefinition& definition = RuleDefinition::of(rule);
  return definition.is_symmetric_under(orientation) &&
         (!definition.reads_states() || table_is_symmetric(definition, orientation));
}

/// Orders orientations by height, and then by the first cell at which they differ.
bool is_earlier_orientation(const World& a, const World& b) {
  if (a == b) return false;
  if (a.bounds() != b.bounds()) return a.bounds()->height < b.bounds()->height;
  const World differing = (a | b) - with_cells(a, unchanged_cells(states_of(a), states_of(b)));
  Window row = *differing.bounds();
  row.height = 1;
  const Window first{differing.cropped(row).bounds()->x, row.y, 1, 1};
  return a.cropped(first).populations() > b.cropped(first).populations();
}

}  // namespace

World World::rotated(int degrees) const {
  if (degrees % 90 != 0) {
    throw Error(fmt::format("cannot turn by {} degrees, only by a multiple of 90", degrees));
  }
  const int turns = (degrees / 90 % 4 + 4) % 4;
  return with_wrapped(*this, transform(states_of(*this), named_symmetries[turns].symmetry));
}

World World::flipped(Axis axis) const {
  const Symmetry flip{.reverse_x = axis == Axis::x, .reverse_y = axis == Axis::y};
  return with_states(*this, transform(states_of(*this), flip));
}

World World::transformed(std::string_view name) const {
  const Symmetry symmetry = transform_named(name);
  const auto grid = Topology::transformed(grid_, symmetry);
  if (!grid || !has_symmetry(rule_, symmetry)) {
    throw Error(fmt::format(
        "{} is not symmetric under {}, so the pattern would behave differently; to move only the "
        "cells, rotate or flip it",
        grid ? abbreviate(rule_.to_string()) : grid_.to_string(), name));
  }
  // The middle of an even side is half a cell before 0. Only a torus can be mirrored elsewhere.
  const auto offset = [&](bool is_reversed, std::int64_t side) {
    return is_reversed && side != 0 && side % 2 == 0 && grid->kind() != Grid::Kind::torus ? -1 : 0;
  };
  World world = *this;
  world.grid_ = *grid;
  return with_wrapped(world, states_of(*this).mapped([&](const Quadtree& tree) {
    return transform(tree, symmetry, {0, 0, 1, 1})
        .moved(offset(symmetry.reverse_x, grid->width()),
               offset(symmetry.reverse_y, grid->height()));
  }));
}

std::vector<World> World::orientations() const {
  const Window box = bounds().value_or(Window{});
  const World shape = on(Grid::plane()).moved(-box.x, -box.y);
  std::vector<World> images;
  for (const NamedSymmetry& each : named_symmetries) {
    if (!has_symmetry(rule_, each.symmetry)) continue;
    World image = with_states(shape, transform(states_of(shape), each.symmetry));
    if (std::ranges::find(images, image) == images.end()) images.push_back(std::move(image));
  }
  return images;
}

World World::canonical() const { return std::ranges::min(orientations(), is_earlier_orientation); }

}  // namespace lifelab
