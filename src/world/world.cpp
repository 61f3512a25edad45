#include <ostream>
#include <utility>

#include <lifelab/rule_and_grid.hpp>
#include <lifelab/world.hpp>

#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/tree/builder.hpp"
#include "world/tree/crop.hpp"
#include "world/tree/set_operations.hpp"
#include "world/tree/symmetry.hpp"

namespace lifelab {
namespace {

Quadtree tree_of(std::span<const Cell> cells) {
  QuadtreeBuilder builder;
  for (const Cell& cell : cells) builder.add(cell);
  return builder.finish();
}

World combined(const World& a, const World& b, SetOperation operation) {
  if (a.rule() != b.rule() || a.grid() != b.grid()) {
    throw Error(fmt::format("cannot combine a world in {} with one in {}; use with_rule() or on()",
                            rule_with_suffix(a), rule_with_suffix(b)));
  }
  return with_cells(a, combine(cells_of(a), cells_of(b), operation));
}

}  // namespace

World::World(std::initializer_list<Cell> cells) : World(std::span{cells.begin(), cells.size()}) {}

World::World(std::span<const Cell> cells) : World(with_cells({}, tree_of(cells))) {}

const Info& World::info() const {
  static const Info none;
  return info_ ? *info_ : none;
}

bool World::background_is_live() const {
  return lifelab::background_is_live(rule_, is_odd(generation_));
}

bool World::empty() const { return !cells_; }

BigInt World::population() const { return cells_of(*this).population(); }

std::optional<Window> World::bounds() const { return cells_of(*this).bounds(); }

bool World::contains(const Cell& cell) const { return cells_of(*this).contains(cell); }

World World::moved(const BigInt& dx, const BigInt& dy) const {
  return with_cells(*this, wrapped(cells_of(*this).moved(dx, dy), grid_));
}

World World::rotated(int degrees) const {
  if (degrees % 90 != 0) {
    throw Error(fmt::format("cannot turn by {} degrees, only by a multiple of 90", degrees));
  }
  const int turns = (degrees / 90 % 4 + 4) % 4;
  const Symmetry turn{
      .swap = turns % 2 == 1, .reverse_x = turns == 1 || turns == 2, .reverse_y = turns >= 2};
  return with_cells(*this, wrapped(transform(cells_of(*this), turn), grid_));
}

World World::flipped(Axis axis) const {
  const Symmetry flip{.reverse_x = axis == Axis::x, .reverse_y = axis == Axis::y};
  return with_cells(*this, transform(cells_of(*this), flip));
}

World World::cropped(const Window& window) const {
  return with_cells(*this, crop(cells_of(*this), window));
}

World World::with_cell(const Cell& cell) const {
  return *this | with_cells(*this, wrapped(tree_of({&cell, 1}), grid_));
}

World World::without_cell(const Cell& cell) const {
  const Grid wrapping = grid_.kind() == Grid::Kind::torus ? grid_ : Grid::plane();
  return *this - with_cells(*this, wrapped(tree_of({&cell, 1}), wrapping));
}

World World::with_cells_of(const World& other) const {
  check_inside(cells_of(other), grid_);
  return with_cells(*this, cells_of(other));
}

World World::with_rule(const Rule& rule) const {
  World world = *this;
  world.rule_ = rule;
  return world;
}

World World::with_generation(const BigInt& generation) const {
  if (generation < 0) throw Error(fmt::format("a generation cannot be negative: {}", generation));
  World world = *this;
  world.generation_ = generation;
  return world;
}

World World::with_info(Info info) const {
  World world = *this;
  world.info_ = std::make_shared<Info>(std::move(info));
  return world;
}

World World::on(const Grid& grid, const WarningHandler& on_warning) const {
  World world = *this;
  world.grid_ = grid;
  const auto extent = grid != Grid::plane() ? bounds() : std::nullopt;
  if (!extent || lies_inside(*extent, grid)) return world;
  const Offset shift = centring(*extent, grid);
  if (on_warning) {
    on_warning(fmt::format("the pattern does not lie inside {}, so it is centred (moved by {},{})",
                           grid.to_string(), shift.dx, shift.dy));
  }
  return world.moved(shift);
}

World operator|(const World& a, const World& b) { return combined(a, b, set_union); }
World operator&(const World& a, const World& b) { return combined(a, b, set_intersection); }
World operator-(const World& a, const World& b) { return combined(a, b, set_difference); }
World operator^(const World& a, const World& b) { return combined(a, b, set_exclusion); }

bool operator==(const World& a, const World& b) {
  return a.rule() == b.rule() && a.grid() == b.grid() &&
         a.background_is_live() == b.background_is_live() && same_cells(cells_of(a), cells_of(b));
}

std::ostream& operator<<(std::ostream& out, const World& world) {
  out << "World(" << rule_with_suffix(world) << ", generation " << world.generation()
      << ", population " << world.population();
  if (const auto bounds = world.bounds()) out << ", bounds " << *bounds;
  return out << ')';
}

}  // namespace lifelab
