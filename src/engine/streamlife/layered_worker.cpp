#include "engine/streamlife/layered_worker.hpp"

#include "support/stack.hpp"

namespace lifelab::streamlife {

using namespace hashlife;

namespace {

// The last id in the key of a record that is not a node.
constexpr Id pair_marker = first_stream_marker;
constexpr Id merge_marker = first_stream_marker + 1;
constexpr Id lanes_marker = first_stream_marker + 2;
constexpr Id range_marker = first_stream_marker + 3;

// A node's note is 0 until its drifts are first needed. Then it is either `drifts_note` plus its
// `Drifts`, or the id of a record that holds the drifts, a course and a list of lane ranges along
// that course. Nothing else refers to these records, so a collection drops them with the notes.
constexpr Id drifts_note = first_marker;

/// Above this level lane numbers would overflow, so layers are separated only in a node's parts.
constexpr int highest_level_with_lanes = 28;

}  // namespace

LayeredWorker::LayeredWorker(WorkerTeam& team, Store& store, const EngineContext& context,
                             unsigned number)
    : Worker(team, store, context, number), order_(row_order(context.kernel.lanes)) {}

Id LayeredWorker::step(int level) {
  const LayerPair layers = layers_of(Worker::step(level));
  return with_stack_for(level, [&] { return merge(level - 1, layers); });
}

LayeredWorker::LayerPair LayeredWorker::layers_of(Id id) const {
  if ((id & leaf_bit) != 0) return {0, id};
  const Children& key = store_.children(id);
  return key[3] == pair_marker ? LayerPair{key[0], key[1]} : LayerPair{0, id};
}

void LayeredWorker::split(Ids ids, Ids layers) const {
  for (const Id id : ids) store_.nodes.prefetch_id((id & leaf_bit) != 0 ? 0 : id);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto [outbound, rest] = layers_of(ids[i]);
    layers[i] = outbound;
    layers[ids.size() + i] = rest;
  }
}

void LayeredWorker::pair(Ids layers, Ids ids, Alone alone) {
  make_room(ids.size(), 0);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Id outbound = layers[i];
    const Id rest = layers[ids.size() + i];
    ids[i] = outbound | rest;
    if (outbound != 0 && (rest != 0 || alone == Alone::stays_outbound))
      node_lookups_.add({outbound, rest, 0, pair_marker}, ids[i]);
  }
  finish_lookups();
}

LeafCells LayeredWorker::merged_cells(Id leaf, Id other) const {
  LeafCells cells = store_.cells(leaf);
  for (int i = 0; i < 32; ++i) cells.rows[i] |= store_.cells(other).rows[i];
  return cells;
}

/// The plain node with the cells of both layers.
Id LayeredWorker::merge(int level, LayerPair layers) {
  if (layers.outbound == 0 || layers.rest == 0) return layers.outbound | layers.rest;
  const HeldIds::Scope held{held_};
  const Ids both = held.take(2);
  both[0] = layers.outbound;
  both[1] = layers.rest;
  make_room();
  if (level < square_level) return add_leaf(merged_cells(both[0], both[1]));
  Id& memo = held.take(1)[0] = join({both[0], both[1], 0, merge_marker});
  const Id known = future_of(memo).load(std::memory_order_acquire);
  if (!is_marker(known)) return known;
  const Ids quadrants = held.take(4);
  for (int i = 0; i < 4; ++i)
    quadrants[i] = merge(level - 1, {store_.children(both[0])[i], store_.children(both[1])[i]});
  Id merged = 0;
  join_fours(quadrants, {&merged, 1});
  future_of(memo).store(merged, std::memory_order_release);
  return merged;
}

void LayeredWorker::step_squares(Ids squares, Ids futures) {
  const HeldIds::Scope held{held_};
  const Ids layers = held.take(2 * squares.size());
  make_room(0, layers.size());
  split(squares, layers);
  for (const Id layer : layers) store_.prefetch_leaves(layer);
  for (std::size_t i = 0; i < squares.size(); ++i) {
    LeafCells outbound;
    LeafCells rest;
    step_square(squares[i], outbound, rest);
    leaf_lookups_.add(outbound, layers[i]);
    leaf_lookups_.add(rest, layers[squares.size() + i]);
  }
  finish_lookups();
  pair(layers, futures, Alone::stays_outbound);
}

/// Steps both layers together, and splits the result into layers again.
void LayeredWorker::step_square(Id square, LeafCells& outbound, LeafCells& rest) const {
  const LayerPair layers = layers_of(square);
  LeafQuadrants leaves = store_.quadrants(store_.children(layers.rest));
  std::array<LeafCells, 4> merged;
  for (int i = 0; i < 4; ++i) {
    const Id ships = store_.children(layers.outbound)[i];
    if (ships == 0) continue;
    merged[i] = merged_cells(ships, store_.children(layers.rest)[i]);
    leaves[i] = &merged[i];
  }
  const int generations = square_generations();
  kernel_.step_leaves(leaves, generations, rules_.at(step_.starts_odd), rest);
  outbound = {};
  if (generations < ship_period) return;

  Rows centre;
  for (int y = 0; y < 32; ++y) centre[y] = rest.rows[order_[y]];
  const Rows ships = outbound_cells(bitmap_of(leaves, order_), centre, generations / ship_period);
  for (int y = 0; y < 32; ++y) outbound.rows[order_[y]] = ships[y];
  for (int i = 0; i < 32; ++i) rest.rows[i] &= ~outbound.rows[i];
}

void LayeredWorker::step_nodes(int level, Ids nodes, Ids futures) {
  std::ranges::fill(futures, unknown);
  if (level <= highest_level_with_lanes) step_apart(level, nodes, futures);
  const HeldIds::Scope held{held_};
  const Ids rest = held.take(std::ranges::count(futures, unknown));
  const Ids results = held.take(rest.size());
  for (std::size_t i = 0, next = 0; i < nodes.size(); ++i) {
    if (futures[i] == unknown) rest[next++] = nodes[i];
  }
  if (!rest.empty()) step_together(level, rest, results);
  for (std::size_t i = 0, next = 0; i < nodes.size(); ++i) {
    if (futures[i] == unknown) futures[i] = results[next++];
  }
}

/// Sets the futures of the pairs whose layers cannot touch, provided no cell changes layer.
void LayeredWorker::step_apart(int level, Ids nodes, Ids futures) {
  const std::size_t count = nodes.size();
  const HeldIds::Scope held{held_};
  const Ids layers = held.take(2 * count);
  split(nodes, layers);
  for (const Id layer : layers) store_.nodes.prefetch_note(layer);
  for (std::size_t i = 0; i < count; ++i) {
    if (layers[i] == 0 || !stay_apart(level, layers[i], layers[count + i]))
      layers[i] = layers[count + i] = 0;
  }
  const Ids later = held.take(2 * count);
  find_futures(level, layers, later);
  make_room(count, 0);
  for (std::size_t i = 0; i < count; ++i) {
    const LayerPair first = layers_of(later[i]);
    const LayerPair second = layers_of(later[count + i]);
    if (layers[i] == 0 || first.rest != 0 || second.outbound != 0) continue;
    futures[i] = second.rest;
    if (first.outbound != 0)
      node_lookups_.add({first.outbound, second.rest, 0, pair_marker}, futures[i]);
  }
  finish_lookups();
}

/// `Worker::step_nodes`, with each node made once for each layer.
void LayeredWorker::step_together(int level, Ids nodes, Ids futures) {
  const HeldIds::Scope held{held_};
  const Ids layers = held.take(2 * nodes.size());
  const Ids nines = held.take(9 * layers.size());
  const Ids fours = held.take(4 * layers.size());
  split(nodes, layers);
  find_ninths(layers, nines);
  find_layered_futures(level - 1, nines, held);
  if (is_whole(level)) {
    join_quarters(nines, fours);
    find_layered_futures(level - 1, fours, held);
  } else {
    find_centres(level - 1, nines, fours);
  }
  join_fours(fours, layers);
  pair(layers, futures, Alone::stays_outbound);
}

/// Replaces the nodes' layers with their futures' layers. A future does not depend on which layer a
/// cell was in, so a single layer needs no pair.
void LayeredWorker::find_layered_futures(int level, Ids layers, const HeldIds::Scope& held) {
  const Ids nodes = held.take(layers.size() / 2);
  const Ids futures = held.take(nodes.size());
  pair(layers, nodes, Alone::becomes_plain);
  find_futures(level, nodes, futures);
  split(futures, layers);
}

/// Checks the two conditions in streamlife.hpp.
bool LayeredWorker::stay_apart(int level, Id& outbound, Id& rest) {
  Drifts opposed = drifts(level, rest) >> inbound_shift;
  if (opposed != 0) opposed &= drifts(level, outbound);
  if (opposed == 0) return false;
  const unsigned course = std::countr_zero(opposed);
  Lanes out;
  Lanes back;
  add_lanes(level, outbound, course, 0, out);
  add_lanes(level, rest, course, 0, back);
  return out.is_clear_of(back);
}

Drifts LayeredWorker::drifts(int level, Id& node) {
  if (node == 0) return any_drift;
  const Id note = store_.nodes.note(node).load(std::memory_order_acquire);
  if (note != 0) return is_marker(note) ? note - drifts_note : store_.children(note)[0];
  const Drifts found = find_drifts(level, node);
  store_.nodes.note(node).store(drifts_note + found, std::memory_order_release);
  return found;
}

// The nine parts of a node overlap, so their known regions cover the node's known region.
Drifts LayeredWorker::find_drifts(int level, Id& node) {
  if (level == square_level) return drifts_of(bitmap(node), kernel_, rules_);
  for (const Id corner : store_.children(node)) {
    if (store_.nodes.note(corner).load(std::memory_order_relaxed) == drifts_note) return 0;
  }
  const HeldIds::Scope held{held_};
  const Ids nine = held.take(9);
  find_ninths({&node, 1}, nine);
  Drifts common = any_drift;
  for (unsigned i = 0; i < 9 && common != 0; ++i) common &= drifts(level - 1, nine[i]);
  return common;
}

/// Adds the lanes of a node to `lanes`, each increased by `shift`.
void LayeredWorker::add_lanes(int level, Id& node, unsigned course, int shift, Lanes& lanes) {
  if (node == 0) return;
  Id note = store_.nodes.note(node).load(std::memory_order_acquire);
  if (note == 0 || is_marker(note) || store_.children(note)[1] != course) {
    note = find_lanes(level, node, course);
    store_.nodes.note(node).store(note, std::memory_order_release);
  }
  for (Id next = store_.children(note)[2]; next != 0; next = store_.children(next)[2]) {
    const Children& range = store_.children(next);
    lanes.add({static_cast<int>(range[0]) + shift, static_cast<int>(range[1]) + shift});
  }
}

Id LayeredWorker::find_lanes(int level, Id& node, unsigned course) {
  const Drifts own_drifts = drifts(level, node);
  Lanes lanes;
  if (level == square_level) {
    lanes = lanes_of(bitmap(node), courses[course], kernel_, rules_);
  } else {
    const HeldIds::Scope held{held_};
    const Ids nine = held.take(9);
    find_ninths({&node, 1}, nine);
    const int quarter = 1 << (level - 2);
    for (int i = 0; i < 9; ++i)
      add_lanes(level - 1, nine[i], course, quarter * courses[course].lane(i % 3, i / 3), lanes);
  }
  make_room(Lanes::most_ranges + 1, 0);
  Id list = 0;
  for (const auto [first, last] : lanes.ranges())
    list = join({static_cast<Id>(first), static_cast<Id>(last), list, range_marker});
  return join({own_drifts, course, list, lanes_marker});
}

Bitmap LayeredWorker::bitmap(Id square) const {
  return bitmap_of(store_.quadrants(store_.children(square)), order_);
}

}  // namespace lifelab::streamlife
