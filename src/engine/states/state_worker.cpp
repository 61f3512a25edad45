// The `hashlife` engine for rules with more than two states.
#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "engine/hashlife/hashlife.hpp"
#include "engine/hashlife/worker.hpp"
#include "engine/states/byte_rule.hpp"
#include "engine/states/states.hpp"
#include "support/platform/compiler.hpp"
#include "support/stack.hpp"

namespace lifelab {
namespace {

using hashlife::Children;
using hashlife::Id;

constexpr int byte_leaf_level = 2;
constexpr int byte_leaf_side = 1 << byte_leaf_level;
constexpr int byte_square_side = 2 * byte_leaf_side;

/// A leaf's rows fill the start of its record. These copy them from and to rows `stride` apart.
LeafCells leaf_from(const std::uint8_t* cells, int stride) {
  LeafCells leaf{};
  auto* const bytes = reinterpret_cast<std::uint8_t*>(leaf.rows.data());
  for (int y = 0; y < byte_leaf_side; ++y)
    std::memcpy(bytes + y * byte_leaf_side, cells + y * stride, byte_leaf_side);
  return leaf;
}

void copy_leaf(const LeafCells& leaf, std::uint8_t* cells, int stride) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(leaf.rows.data());
  for (int y = 0; y < byte_leaf_side; ++y)
    std::memcpy(cells + y * stride, bytes + y * byte_leaf_side, byte_leaf_side);
}

/// The offset of quadrant `i` in a square of `level`, whose rows are `stride` apart.
int quadrant_offset(int i, int level, int stride) {
  return (i / 2 * stride + i % 2) << (level - 1);
}

struct StateImporter {
  hashlife::Worker& worker;
  const std::function<void()>& check_stop;
  Memo<most_planes, Id> memo{};
  std::size_t imported = 0;

  Id import(const StateSquare& square, int level) {
    if (square.is_empty()) return 0;
    return memo.recall(square.nodes, [&] {
      if (++imported % 1024 == 0) on_calling_thread(check_stop);
      if (level == leaf_level) return import_leaf(square);
      return joined([&](int i) { return import(square.quadrant(i), level - 1); });
    });
  }

  LIFELAB_NOINLINE Id import_leaf(const StateSquare& square) {
    return import_bytes(square.leaf().bytes().data(), leaf_level);
  }

  Id import_bytes(const std::uint8_t* cells, int level) {
    if (level > byte_leaf_level) {
      return joined([&](int i) {
        return import_bytes(cells + quadrant_offset(i, level, leaf_size), level - 1);
      });
    }
    worker.make_room();
    return worker.add_leaf(leaf_from(cells, leaf_size));
  }

  template <typename Quadrant>
  Id joined(const Quadrant& quadrant) {
    const Children children{quadrant(0), quadrant(1), quadrant(2), quadrant(3)};
    worker.make_room();
    return worker.join(children);
  }
};

struct StateExporter {
  const hashlife::Store& store;
  std::unordered_map<Id, StateNodes> done{{0, {}}};

  const StateNodes& nodes_of(Id id, int level) {
    if (const auto known = done.find(id); known != done.end()) return known->second;
    StateNodes nodes;
    if (level == leaf_level) {
      export_leaf(id, nodes);
    } else {
      std::array<const StateNodes*, 4> parts{};
      for (int i = 0; i < 4; ++i) parts[i] = &nodes_of(store.children(id)[i], level - 1);
      for (std::size_t p = 0; p < most_planes; ++p)
        nodes[p] = make_branch({(*parts[0])[p], (*parts[1])[p], (*parts[2])[p], (*parts[3])[p]});
    }
    return done[id] = std::move(nodes);
  }

  LIFELAB_NOINLINE void export_leaf(Id id, StateNodes& nodes) const {
    StateBytes states{};
    paint(id, leaf_level, states.data());
    std::ranges::transform(StateLeaf::of(states).planes, nodes.begin(), make_leaf);
  }

  void paint(Id id, int level, std::uint8_t* cells) const {
    if (id == 0) return;
    if (level == byte_leaf_level) return copy_leaf(store.cells(id), cells, leaf_size);
    for (int i = 0; i < 4; ++i)
      paint(store.children(id)[i], level - 1, cells + quadrant_offset(i, level, leaf_size));
  }
};

/// HashLife's recursion with leaves of 4×4 bytes. A byte costs about a hundred times as much to
/// step as a bit, so it pays to look up much smaller squares than with two states.
class StateWorker final : public hashlife::Worker {
 public:
  StateWorker(hashlife::WorkerTeam& team, hashlife::Store& store, const EngineContext& context,
              unsigned number)
      : Worker(team, store, context, number), rule_(context.rule, byte_square_side) {
    lowest_level_ = byte_leaf_level + 1;
  }

  hashlife::Id import_root(const StateNodes& nodes, int level,
                           const EngineContext& context) override {
    return with_stack_for(level, [&] {
      return StateImporter{*this, context.check_stop}.import(StateSquare::of(nodes), level);
    });
  }

  [[nodiscard]] StateNodes export_root(Id root, int level) const override {
    return with_stack_for(level,
                          [&] { return StateNodes{StateExporter{store_}.nodes_of(root, level)}; });
  }

 private:
  // Both buffers start as the current generation, as if the pattern had been stable so far. That is
  // true of empty space, so at first only the cells near an occupied one are active.
  void step_leaves(const Children& leaves, int generations, LeafCells& result) const override {
    constexpr int side = byte_square_side;
    std::array<std::array<std::uint8_t, side * side>, 2> cells;
    for (int i = 0; i < 4; ++i)
      copy_leaf(store_.cells(leaves[i]), &cells[0][quadrant_offset(i, lowest_level_, side)], side);
    cells[1] = cells[0];
    std::array<Word, side> changes{};
    for (int first = 0; first < side * side; first += 8) {
      Word eight = 0;
      std::memcpy(&eight, &cells[0][first], sizeof eight);
      changes[first / side] |= bits_of_bytes(nonzero_bytes(eight)) << first % side;
    }
    for (int done = 0; done < generations; ++done) {
      // Only the cells that can still reach the centre matter.
      const int margin = side / 4 - (generations - 1 - done);
      const Word columns = low_bits(side - margin) & ~low_bits(margin);
      const std::array before = changes;
      for (int y = margin; y < side - margin; ++y) {
        const Word active = with_cells_beside(before[y - 1] | before[y] | before[y + 1]) & columns;
        changes[y] = active == 0 ? 0
                                 : rule_.step_row(&cells[done % 2][y * side], active,
                                                  &cells[1 - done % 2][y * side]);
      }
    }
    result = leaf_from(&cells[generations % 2][side / 4 * (side + 1)], side);
  }

  ByteRule rule_;
};

std::unique_ptr<EngineBase> make_state_hashlife(const StateTree& cells,
                                                const EngineContext& context) {
  return std::make_unique<HashLifeEngine>(cells, context,
                                          hashlife::WorkerKind{hashlife::make_worker<StateWorker>});
}

Prospect state_hashlife_prospect(const Profile& pattern, const EngineContext& context) {
  constexpr double times_two_states = 4;  // each square of the world needs many more records
  Prospect prospect = hashlife_traits.prospect(pattern, context);
  prospect.bytes *= times_two_states;
  prospect.setup_seconds *= 2;
  return prospect;
}

/// Most tables are written for machines, which are crowded but orderly. Most other rules are
/// chaotic, and bit planes are far better at that. A long tape is too large for tiles even in a
/// short run, and so is the trail of a spaceship that has flown far under History or Super.
bool suits_state_hashlife(const Profile& pattern, const BigInt& generations,
                          const EngineContext& context) {
  constexpr int long_run = 3000;
  const RuleDefinition& rule = RuleDefinition::of(context.rule);
  if (context.grid != Grid::plane()) return false;
  if (rule.has_annotations())
    return pattern.is_repetitive() || (generations >= long_run && !pattern.is_soup());
  return rule.reads_states() && (generations >= long_run || pattern.is_repetitive());
}

}  // namespace

constinit const EngineTraits state_hashlife_traits{
    .make = make_state_hashlife,
    .runs = HashLifeEngine::runs,
    .what_it_runs = HashLifeEngine::what_it_runs,
    .prospect = state_hashlife_prospect,
    .suits = suits_state_hashlife,
    .learns = true,
};

}  // namespace lifelab
