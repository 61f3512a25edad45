#include "engine/hashlife/worker.hpp"

#include "engine/hashlife/worker_team.hpp"
#include "support/stack.hpp"

namespace lifelab::hashlife {
namespace {

/// One of the four blocks of 2×2 in each block of 3×3.
Children quarter_of(Ids nines, std::size_t index) {
  const std::size_t first = index / 4 * 9 + index % 4 / 2 * 3 + index % 2;
  return {nines[first], nines[first + 1], nines[first + 3], nines[first + 4]};
}

}  // namespace

Worker::Worker(WorkerTeam& team, Store& store, const EngineContext& context, unsigned number)
    : store_(store),
      kernel_(context.kernel),
      rules_(team.rules()),
      node_lookups_(store.nodes),
      leaf_lookups_(store.leaves),
      team_(team),
      number_(number),
      poll_spacing_(static_cast<int>(context.tuning.report_nanoseconds / 500)) {}

void Worker::prepare(Id root, Step step, unsigned threads) {
  root_ = root;
  step_ = step;
  claim_ = claim_marker(team_.steps());
  is_shared_ = threads > 1;
  // More threads need smaller pieces of work. A collection must keep all of a batch's nodes, so
  // batches also shrink when memory is tight.
  batch_size_ =
      std::clamp<std::size_t>(std::min(32 / threads, store_.node_block() / 32), 1, largest_batch);
}

Id Worker::step(int level) {
  const HeldIds::Scope held{held_};
  const Ids future = held.take(1);
  with_stack_for(level, [&] { find_futures(level, {&root_, 1}, future); });
  return future[0];
}

void Worker::add_roots(Roots& roots) {
  roots.push_back(&root_);
  held_.add_roots(roots);
}

void Worker::make_room(std::size_t nodes, std::size_t leaves) {
  if (until_poll_ >= 0 && node_block.room() >= nodes && leaf_block.room() >= leaves) [[likely]]
    return;
  if (until_poll_ < 0) {
    until_poll_ = poll_spacing_;
    team_.poll(number_);
  }
  team_.supply(number_, nodes, leaves);
}

Id Worker::join(const Children& children) {
  return store_.nodes.intern(children, NodeRecord::hash(children), node_block, is_shared_);
}

Id Worker::add_leaf(const LeafCells& cells) {
  return LeafRecord::id_at(
      store_.leaves.intern(cells, LeafRecord::hash(cells), leaf_block, is_shared_));
}

void Worker::finish_lookups() {
  leaf_lookups_.finish(leaf_block, is_shared_);
  node_lookups_.finish(node_block, is_shared_);
}

void Worker::find_futures(int level, Ids nodes, Ids futures) {
  const HeldIds::Scope held{held_};
  Ids memos = nodes;  // the records that hold their futures for this step
  if (!is_whole(level)) {
    memos = held.take(nodes.size());
    make_room(nodes.size(), 0);
    for (std::size_t i = 0; i < nodes.size(); ++i)
      node_lookups_.add({nodes[i], nodes[i] != 0 ? step_marker(step_) : 0}, memos[i]);
    finish_lookups();
  }
  for (std::size_t i = 0; i < nodes.size(); ++i)
    futures[i] = future_of(memos[i]).load(std::memory_order_acquire);
  std::array<std::uint8_t, 9 * largest_batch> places;
  std::size_t count = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    places[count] = static_cast<std::uint8_t>(i);
    count += is_marker(futures[i]) ? 1 : 0;
  }
  // Threads need no task queue. Each runs the whole recursion, defers the nodes that another has
  // claimed, and helps with those when nothing else is left. Even and odd threads start from
  // opposite ends, so they rarely want the same node.
  Places missing{places.data(), count};
  if (number_ % 2 != 0) std::ranges::reverse(missing);
  for (bool may_defer = true; !missing.empty(); may_defer = false)
    missing = step_missing(level, missing, may_defer, nodes, memos, futures);
}

/// Computes the futures at these indices, a batch at a time. Returns the indices that it deferred
/// because another thread or an earlier index had claimed their nodes.
Worker::Places Worker::step_missing(int level, Places missing, bool may_defer, Ids nodes, Ids memos,
                                    Ids futures) {
  std::size_t deferred = 0;
  for (auto next = missing.begin(); next != missing.end();) {
    std::array<std::uint8_t, largest_batch> places;
    std::size_t count = 0;
    const std::size_t most = may_defer ? batch_size_ : 1;
    for (; next != missing.end() && count < most; ++next) {
      const Id future = futures[*next] = future_of(memos[*next]).load(std::memory_order_acquire);
      if (!is_marker(future)) continue;
      if (may_defer && future == claim_) {
        missing[deferred++] = *next;
      } else {
        // This may overwrite a future that another thread just stored, which is then recomputed.
        future_of(memos[*next]).store(claim_, std::memory_order_relaxed);
        places[count++] = *next;
      }
    }
    if (count == 0) break;
    const HeldIds::Scope held{held_};
    const Ids both = held.take(2 * count);
    const Ids batch = both.first(count);
    const Ids results = both.last(count);
    for (std::size_t i = 0; i < count; ++i) batch[i] = nodes[places[i]];
    level == lowest_level_ ? step_squares(batch, results) : step_nodes(level, batch, results);
    for (std::size_t i = 0; i < count; ++i)
      future_of(memos[places[i]]).store(futures[places[i]] = results[i], std::memory_order_release);
    (is_whole(level) ? effort_.whole : effort_.partial) += static_cast<double>(count);
    until_poll_ -= static_cast<int>(count);
  }
  return missing.first(deferred);
}

void Worker::step_leaves(const Children& leaves, int generations, LeafCells& result) const {
  kernel_.step_leaves(store_.quadrants(leaves), generations, rules_.at(step_.starts_odd), result);
}

void Worker::step_squares(Ids squares, Ids futures) {
  make_room(0, squares.size());
  for (const Id square : squares) store_.prefetch_leaves(square);
  for (std::size_t i = 0; i < squares.size(); ++i) {
    LeafCells cells;
    step_leaves(store_.children(squares[i]), square_generations(), cells);
    leaf_lookups_.add(cells, futures[i]);
  }
  finish_lookups();
}

/// Advances nine overlapping nodes of half the size, and then, for a whole step, the four nodes
/// made from their futures. The nine stay held until the end, because an abandoned step needs their
/// futures to resume quickly.
void Worker::step_nodes(int level, Ids nodes, Ids futures) {
  const HeldIds::Scope held{held_};
  const Ids nines = held.take(9 * nodes.size());
  const Ids halfway = held.take(nines.size());
  const Ids quadrants = held.take(4 * nodes.size());
  find_ninths(nodes, nines);
  find_futures(level - 1, nines, halfway);
  if (is_whole(level)) {
    const Ids fours = held.take(quadrants.size());
    join_quarters(halfway, fours);
    find_futures(level - 1, fours, quadrants);
  } else {
    find_centres(level - 1, halfway, quadrants);
  }
  join_fours(quadrants, futures);
}

void Worker::find_ninths(Ids nodes, Ids nines) {
  make_room(5 * nodes.size(), 0);
  for (const Id node : nodes) {
    for (const Id child : store_.children(node)) store_.nodes.prefetch_id(child);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Children corners = store_.children(nodes[i]);
    const Children nw = store_.children(corners[0]);
    const Children ne = store_.children(corners[1]);
    const Children sw = store_.children(corners[2]);
    const Children se = store_.children(corners[3]);
    const Ids nine = nines.subspan(9 * i, 9);
    for (int j = 0; j < 4; ++j) nine[j / 2 * 6 + j % 2 * 2] = corners[j];
    node_lookups_.add({nw[1], ne[0], nw[3], ne[2]}, nine[1]);
    node_lookups_.add({nw[2], nw[3], sw[0], sw[1]}, nine[3]);
    node_lookups_.add({nw[3], ne[2], sw[1], se[0]}, nine[4]);
    node_lookups_.add({ne[2], ne[3], se[0], se[1]}, nine[5]);
    node_lookups_.add({sw[1], se[0], sw[3], se[2]}, nine[7]);
  }
  finish_lookups();
}

void Worker::join_quarters(Ids nines, Ids fours) {
  make_room(fours.size(), 0);
  for (std::size_t i = 0; i < fours.size(); ++i) node_lookups_.add(quarter_of(nines, i), fours[i]);
  finish_lookups();
}

void Worker::find_centres(int level, Ids nines, Ids fours) {
  if (level == lowest_level_) {
    make_room(0, fours.size());
    for (std::size_t i = 0; i < fours.size(); ++i) {
      LeafCells cells;
      step_leaves(quarter_of(nines, i), 0, cells);
      leaf_lookups_.add(cells, fours[i]);
    }
  } else {
    make_room(fours.size(), 0);
    for (const Id node : nines) store_.nodes.prefetch_id(node);
    for (std::size_t i = 0; i < fours.size(); ++i)
      node_lookups_.add(store_.innermost(quarter_of(nines, i)), fours[i]);
  }
  finish_lookups();
}

void Worker::join_fours(Ids fours, Ids nodes) {
  make_room(nodes.size(), 0);
  for (std::size_t i = 0; i < nodes.size(); ++i)
    node_lookups_.add({fours[4 * i], fours[4 * i + 1], fours[4 * i + 2], fours[4 * i + 3]},
                      nodes[i]);
  finish_lookups();
}

}  // namespace lifelab::hashlife
