#include <ostream>
#include <utility>

#include <lifelab/rule_and_grid.hpp>
#include <lifelab/world.hpp>

#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/topology.hpp"
#include "world/tree/builder.hpp"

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
  return with_states(a, combine(states_of(a), states_of(b), operation));
}

void check_states(const StateTree& cells, const Rule& rule) {
  if (1 << cells.digits.size() >= rule.states()) check_state(cells.highest_state(), rule);
}

}  // namespace

Quadtree live_cells(const World& world) {
  const StateTree& cells = states_of(world);
  const RuleDefinition& rule = RuleDefinition::of(world.rule());
  if (cells.digits.empty() || rule.reads_states()) return cells.occupied;
  if (rule.has_dying_states()) return cells.in_state(1);
  return combine(cells.occupied, cells.digits[0], set_difference);
}

World without_annotations(const World& world) {
  if (!RuleDefinition::of(world.rule()).has_annotations() ||
      states_of(world).in_state(wall_state).root)
    return world;
  return with_cells(world, live_cells(world)).with_rule(without_annotations(world.rule()));
}

World with_two_states(const World& world, std::string_view what) {
  World live = without_annotations(world);
  if (RuleDefinition::of(live.rule()).has_annotations()) {
    throw Error(fmt::format(
        "{} does not support patterns with walls (state {}); give the rule {} to remove them", what,
        wall_state, abbreviate(without_annotations(world.rule()).to_string())));
  }
  require_two_states(live.rule(), what);
  return live;
}

const Quadtree& cells_of(const World& world) {
  if (!states_of(world).digits.empty()) require_two_states(world.rule(), "this");
  return occupied_cells(world);
}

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

BigInt World::population() const { return occupied_cells(*this).population(); }

std::optional<Window> World::bounds() const { return occupied_cells(*this).bounds(); }

bool World::contains(const Cell& cell) const { return occupied_cells(*this).contains(cell); }

int World::state_at(const Cell& cell) const { return states_of(*this).state_at(cell); }

std::map<int, BigInt> World::populations() const { return states_of(*this).populations(); }

World World::moved(const BigInt& dx, const BigInt& dy) const {
  return with_wrapped(*this, states_of(*this).moved(dx, dy));
}

World World::cropped(const Window& window) const {
  return with_states(
      *this, states_of(*this).mapped([&](const Quadtree& tree) { return crop(tree, window); }));
}

World World::in_state(int state) const {
  check_state(state, rule_);
  if (state == 0) throw Error("a world does not store the cells of state 0");
  return with_states(*this, StateTree::uniform(states_of(*this).in_state(state), state));
}

World World::places() const { return with_cells({}, occupied_cells(*this)); }

World World::with_cell(const Cell& cell) const {
  return *this | with_cells(*this, wrapped(tree_of({&cell, 1}), grid_));
}

World World::without_cell(const Cell& cell) const {
  const Grid wrapping = grid_.kind() == Grid::Kind::torus ? grid_ : Grid::plane();
  return *this - with_cells(*this, wrapped(tree_of({&cell, 1}), wrapping));
}

World World::with_state(const Cell& cell, int state) const {
  check_state(state, rule_);
  if (state == 0) return without_cell(cell);
  return with_wrapped(*this, StateTree::uniform(tree_of({&cell, 1}), state)) | *this;
}

World World::with_cells_of(const World& other) const {
  check_inside(occupied_cells(other), grid_);
  check_states(states_of(other), rule_);
  return with_states(*this, states_of(other));
}

World World::with_rule(const Rule& rule) const {
  const bool keeps_live_cells = RuleDefinition::of(rule_).has_annotations() && rule.states() == 2;
  World world = keeps_live_cells ? with_cells(*this, live_cells(*this)) : *this;
  check_states(states_of(world), rule);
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

World World::on(const Grid& grid, const Control& control) const {
  World world = *this;
  world.grid_ = grid;
  const auto extent = grid != Grid::plane() ? bounds() : std::nullopt;
  if (!extent || lies_inside(*extent, grid)) return world;
  const Offset shift = centring(*extent, grid);
  control.warn(fmt::format("the pattern does not lie inside {}, so it is centred (moved by {},{})",
                           grid.to_string(), shift.dx, shift.dy));
  return world.moved(shift);
}

World operator|(const World& a, const World& b) { return combined(a, b, set_union); }
World operator&(const World& a, const World& b) { return combined(a, b, set_intersection); }
World operator-(const World& a, const World& b) { return combined(a, b, set_difference); }
World operator^(const World& a, const World& b) { return combined(a, b, set_exclusion); }

bool operator==(const World& a, const World& b) {
  return a.rule() == b.rule() && a.grid() == b.grid() &&
         a.background_is_live() == b.background_is_live() && same_cells(states_of(a), states_of(b));
}

std::string rule_with_suffix(const World& world) {
  return world.rule().to_string() + Topology::suffix(world.grid());
}

std::ostream& operator<<(std::ostream& out, const World& world) {
  out << "World(" << rule_with_suffix(world) << ", generation " << world.generation()
      << ", population " << world.population();
  if (const auto bounds = world.bounds()) out << ", bounds " << *bounds;
  return out << ')';
}

}  // namespace lifelab
