#include <algorithm>
#include <span>
#include <unordered_map>

#include <lifelab/find.hpp>
#include <lifelab/rewind.hpp>

#include "analysis/find/parts.hpp"
#include "analysis/objects/groups.hpp"
#include "construction/past.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/background.hpp"
#include "world/placement.hpp"

namespace lifelab {
namespace {

/// Finds the objects in a cluster that is not periodic as a whole, such as two ships that are about
/// to collide. Each touching piece runs alone for a moment, which also recovers a ship's sparks.
/// Removes their cells from `cells`.
std::vector<Body> bodies_in_cluster(Cells& cells, BodyFinder& finder, const World& setting) {
  constexpr int moment = 4;
  Groups groups{cells.size()};
  for_each_close_pair(cells, 1, [&](std::size_t i, std::size_t j) { groups.join(i, j); });
  std::vector<Body> bodies;
  for (const Cells& piece : groups.split(cells, std::identity{})) {
    const Cells later = list_cells(run(world_of(piece, setting), moment));
    const auto body = later.empty() ? std::nullopt : finder.find(later);
    if (!body) continue;
    const Cells now = moved(body->orbit->at(-moment), body->place);
    const auto is_left = [&](const StateCell& cell) { return state_at(cells, cell) == cell.state; };
    if (!std::ranges::all_of(now, is_left)) continue;
    bodies.push_back(finder.find(now).value());
    cells = without(cells, now);
  }
  return bodies;
}

bool stays_put(const Body& body) { return !body.orbit->moves(); }

[[noreturn]] void refuse_stray(const PlacedObject& stray, const Grid& grid) {
  if (!lies_inside({stray.x - 1, stray.y - 1, stray.width + 2, stray.height + 2}, grid)) {
    throw Error(fmt::format("the cells at ({}, {}) touch the edge of {}, so they cannot be rewound",
                            stray.x, stray.y, grid.to_string()));
  }
  throw Error(fmt::format(
      "the {} at ({}, {}) is not a spaceship, a still life or an oscillator of period up to {}",
      stray.name.empty() ? "cluster of cells" : stray.name, stray.x, stray.y,
      longest_object_period));
}

/// Bodies move in straight lines, so only the first and the last period need checking.
bool stays_clear_of_edges(const Constellation& all, const Body& body, const BigInt& generations) {
  const Grid& grid = all.setting().grid();
  const int margin = grid.kind() == Grid::Kind::box ? 0 : all.setting().rule().range();
  const std::int64_t last = std::min<BigInt>(generations, body.orbit->period()).to_int64();
  for (std::int64_t i = 0; i <= last; ++i) {
    for (const BigInt& time : {BigInt{-i}, i - generations}) {
      const Offset place = all.place_at(body, time);
      const auto [first, end] = box_of(all.cells_at(body, time, place)).widened(margin);
      if (!lies_inside(
              {place.dx + first.x, place.dy + first.y, end.x - first.x + 1, end.y - first.y + 1},
              grid))
        return false;
    }
  }
  return true;
}

World rewound(const World& world, const BigInt& generations, const Control& control) {
  const BigInt generation = earlier_generation(world, generations);
  const Constellation all =
      constellation_of(world.with_generation(generation + generations), control);
  if (const auto clash = last_clash(all, generations)) {
    throw Error(fmt::format(
        "cannot rewind by {}: {} and {} would have touched or interacted {} generation{} earlier",
        generations, name_and_place(all, *clash->first), name_and_place(all, *clash->second),
        -clash->time, clash->time == -1 ? "" : "s"));
  }
  for (const Body& body : all.bodies()) {
    if (world.grid() == Grid::plane() || stays_clear_of_edges(all, body, generations)) continue;
    throw Error(fmt::format("cannot rewind by {}: {} would have been at the edge of {}",
                            generations, name_and_place(all, body), world.grid().to_string()));
  }
  return world.with_cells_of(all.world_at(-generations)).with_generation(generation);
}

}  // namespace

std::string name_and_place(const Constellation& all, const Body& body) {
  const Rule& rule = all.setting().rule();
  const std::string code = Namer{rule}.apgcode(*body.orbit);
  const std::string name = object_name(code, rule);
  const Offset place = all.place_at(body, 0);
  const Cell corner = box_of(body.orbit->phases.front()).first;
  return fmt::format("the {} at ({}, {})", name.empty() ? "object " + abbreviate(code) : name,
                     place.dx + corner.x, place.dy + corner.y);
}

Constellation constellation_of(const World& world, const Control& control, std::int64_t* loose) {
  const World setting = without_annotations(world);
  const AnalysisContext context{{}, control};
  BodyFinder finder{setting, longest_object_period, context};
  std::vector<Body> bodies;
  std::vector<Offset> origins;
  std::unordered_map<Offset, std::size_t> islands;
  // Tracks are floating-point numbers, so they are kept relative to a nearby origin.
  const auto rounded = [](const BigInt& position) { return (position + (1 << 29)) >> 30 << 30; };
  for (World rest = setting.on(Grid::plane());;) {
    const std::size_t known = bodies.size();
    std::vector<PlacedObject> strays;
    for (const PlacedObject& object : objects(rest, {}, control)) {
      const auto [island, is_new] =
          islands.try_emplace({rounded(object.x), rounded(object.y)}, origins.size());
      if (is_new) origins.push_back(island->first);
      Cells cells = list_cells(object.cells, island->first);
      const auto whole = object.period ? finder.find(cells) : std::nullopt;
      std::vector<Body> found =
          whole ? std::vector{*whole} : bodies_in_cluster(cells, finder, setting);
      if (!whole && !cells.empty()) {
        strays.push_back(object);
        std::erase_if(found, stays_put);
      }
      for (Body& body : found) bodies.emplace_back(std::move(body)).island = island->second;
    }
    if (strays.empty()) break;
    // An oscillator that a ship is about to hit may have been taken for several pieces. So the
    // search starts again without the ships.
    if (const auto added = std::span{bodies}.subspan(known);
        !std::ranges::all_of(added, stays_put)) {
      std::erase_if(bodies, stays_put);
      for (const Body& ship : std::span{bodies}.subspan(known))
        rest -= world_of(moved(ship.orbit->at(0), ship.place), setting).moved(origins[ship.island]);
      continue;
    }
    if (loose == nullptr) refuse_stray(strays.front(), world.grid());
    for (const PlacedObject& stray : strays) *loose += stray.cells.population().to_int64();
    break;
  }
  return {setting, std::move(bodies), std::move(origins)};
}

World rewind(const World& world, const BigInt& generations, const Control& control) {
  if (generations < 0) throw Error("the number of generations cannot be negative");
  if (generations == 0) return world;
  return with_control(control, [&] { return rewound(world, generations, control); });
}

}  // namespace lifelab
