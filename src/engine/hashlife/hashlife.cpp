#include "engine/hashlife/hashlife.hpp"

#include <algorithm>
#include <bit>

#include "engine/hashlife/transfer.hpp"
#include "support/big_math.hpp"
#include "support/stack.hpp"
#include "world/topology.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {

using namespace hashlife;

namespace {

/// Fills a square of `level` with copies of the grid, starting at the grid's top-left cell.
Quadtree tiling_of(Quadtree cells, const Window& grid, int level) {
  for (BigInt width = grid.width; width < power_of_two(level); width *= 2)
    cells = combine(cells, cells.moved(width, 0), set_union);
  for (BigInt height = grid.height; height < power_of_two(level); height *= 2)
    cells = combine(cells, cells.moved(0, height), set_union);
  return cells;
}

}  // namespace

bool HashLifeEngine::runs(const Rule& /*rule*/, const Grid& grid) {
  return grid == Grid::plane() ||
         (grid.kind() == Grid::Kind::torus && Topology::is_plain(grid) &&
          std::has_single_bit<Word>(grid.width()) && std::has_single_bit<Word>(grid.height()));
}

HashLifeEngine::HashLifeEngine(const StateTree& cells, const EngineContext& context,
                               WorkerKind kind)
    : context_(context),
      store_(context, kind.takes_notes),
      team_(store_, {&root_, &snapshot_}, context, kind),
      level_(std::max(cells.occupied.level, square_level + 2)),
      corner_{cells.occupied.x, cells.occupied.y},
      preferred_exponent_(context.pace.exponent) {
  StateTree all = cells;
  if (const std::optional<Window> torus = context.grid.window()) {
    level_ = torus_level_ = std::max(level_for(*torus), square_level);
    corner_ = {torus->x, torus->y};
    all = cells.mapped([&](const Quadtree& tree) { return tiling_of(tree, *torus, level_); });
  }
  root_ = team_.leader().import_root(state_nodes_at(all, corner_.dx, corner_.dy, level_), level_,
                                     context);
  last_effort_ = store_.leaves.size();
}

void HashLifeEngine::advance_to(const BigInt& target, const ProgressCallback& on_progress) {
  if (std::exchange(target_, target) != target)
    start_ = generation_ == 0 ? -context_.pace.done : generation_;
  exported_.reset();
  team_.start([&] {
    on_calling_thread([&] {
      if (!on_progress(generation_)) throw Abandoned{};
    });
  });
  try {
    while (generation_ < target) {
      if (root_ == 0) {
        generation_ = target;
      } else if (period_ != 0 && target - generation_ >= period_) {
        generation_ += (target - generation_) / period_ * period_;
      } else if (is_out_of_phase()) {
        step(0);
        start_ = generation_;
      } else {
        const int exponent =
            std::min(static_cast<int>((target - generation_).bit_width()) - 1, preferred_exponent_);
        step(exponent);
        if (exponent == preferred_exponent_) adapt_step(generation_ - start_);
      }
      if (!on_progress(generation_)) break;
    }
  } catch (const Abandoned&) {
    // The step's partial results stay in the store, and are reused when it resumes.
  } catch (...) {
    team_.finish();
    throw;
  }
  team_.finish();
}

/// Under a rule whose background blinks, the futures in the store start in even generations.
bool HashLifeEngine::is_out_of_phase() const {
  return team_.rules().alternate() && generation_ % 2 != 0;
}

// Chooses the length of the next step. A stop loses the step in progress, so steps double only
// until they take about a second, unless a longer step would save a lot of work.
void HashLifeEngine::adapt_step(const BigInt& done) {
  constexpr double long_step = 1e6;
  const auto [whole, partial] = team_.effort();
  // Double the step only at a multiple of the new length. It then meets periodic parts in the same
  // phases as the earlier steps did, and finds their futures already known.
  const bool is_aligned = done % power_of_two(preferred_exponent_ + 1) == 0;
  // A torus always repeats eventually, but only steps of equal length are sure to detect it.
  constexpr int longest_on_torus = 128;
  if (torus_level_ != 0 && preferred_exponent_ == longest_on_torus) return;
  if (is_aligned && (whole < long_step || partial > whole / 32)) ++preferred_exponent_;
  if (whole > 4 * long_step && partial < whole / 256) --preferred_exponent_;
}

void HashLifeEngine::step(int exponent) {
  torus_level_ == 0 ? step_plane(exponent) : step_torus(exponent);
}

void HashLifeEngine::step_plane(int exponent) {
  // The future is the root's central half, and the cells must not be able to grow out of that.
  while (level_ > std::max(exponent, square_level) + 2 && contract()) {
  }
  while (level_ < exponent + 2 || !has_margin()) expand();
  expand();
  advance_root(exponent);
  corner_ = {corner_.dx + power_of_two(level_ - 1), corner_.dy + power_of_two(level_ - 1)};
}

void HashLifeEngine::step_torus(int exponent) {
  // With at least 4×4 copies, the central half starts at the corner of one.
  for (; level_ < std::max(exponent, torus_level_) + 2; ++level_) {
    team_.leader().make_room();
    root_ = team_.leader().join({root_, root_, root_, root_});
  }
  advance_root(exponent);
  for (; level_ > torus_level_; --level_) root_ = store_.children(root_)[0];
  watch_for_cycle();
}

/// Brent's method, applied to whole steps. Equal cells have equal ids, so comparing is free.
void HashLifeEngine::watch_for_cycle() {
  // With B0, the same cells an odd number of generations later have another background.
  if (root_ == snapshot_ && period_ == 0 && (generation_ - snapshot_generation_) % 2 == 0)
    period_ = generation_ - snapshot_generation_;
  if (!std::has_single_bit(++steps_)) return;
  snapshot_ = root_;
  snapshot_generation_ = generation_;
}

/// Replaces the root with its future.
void HashLifeEngine::advance_root(int exponent) {
  // A square takes about 100 ns, and threads contend unless each has many squares.
  const double share = last_effort_ * 100 / (30 * context_.tuning.share_nanoseconds);
  nodes_before_step_ = store_.nodes.size();
  const Id future =
      team_.step(root_, level_, {exponent, is_out_of_phase()},
                 static_cast<unsigned>(std::clamp<double>(share, 1, context_.pool.size())));
  work_.add(team_.effort(), exponent);
  last_effort_ = work_.last_step();
  check_export(future);
  root_ = future;
  --level_;
  generation_ += power_of_two(exponent);
}

// Records are stored in creation order, so the step's nodes are the last ones, unless it collected
// garbage.
std::vector<Id> HashLifeEngine::sample_last_step(std::size_t count) {
  team_.give_back_blocks();  // clears the records that are not in use yet
  const Id end = store_.nodes.size();
  const Id first = nodes_before_step_ < end ? nodes_before_step_ : 0;
  std::vector<Id> nodes;
  for (Word draw = 1; draw <= 8 * count && nodes.size() < count; ++draw) {
    const auto id = static_cast<Id>(first + mix(draw) % (end - first));
    const NodeRecord& record = store_.nodes[id];
    const bool is_node = record.key != Children{} && !is_marker(record.key[1]);
    if (is_node && !is_marker(record.future)) nodes.push_back(id);
  }
  return nodes;
}

/// Throws `MemoryError` if the cells under `root` would not fit in memory as a world's quadtree.
/// The engine must never advance to a generation that it cannot return.
void HashLifeEngine::check_export(Id root) {
  const auto budget = static_cast<double>(context_.memory);
  if (store_.nodes.size() * 2 * bytes_per_leaf < budget) return;
  // An exact count walks the whole tree, so wait until the work since the last count could have
  // made the tree too large.
  unchecked_effort_ += last_effort_;
  if (checked_bytes_ + unchecked_effort_ * 4 * bytes_per_leaf < budget * 0.8) return;
  checked_bytes_ = export_bytes(root, level_, store_);
  unchecked_effort_ = 0;
  context_.check_memory(checked_bytes_ / 0.8);
}

/// Whether all the cells lie in the root's central half.
bool HashLifeEngine::has_margin() const {
  for (int i = 0; i < 4; ++i) {
    Children quadrant = store_.children(store_.children(root_)[i]);
    quadrant[3 - i] = 0;
    if (quadrant != Children{}) return false;
  }
  return true;
}

void HashLifeEngine::expand() {
  check_level(level_ + 1);
  Worker& worker = team_.leader();
  worker.make_room();
  const auto [nw, ne, sw, se] = store_.children(root_);
  root_ = worker.join({worker.join({0, 0, 0, nw}), worker.join({0, 0, ne, 0}),
                       worker.join({0, sw, 0, 0}), worker.join({se, 0, 0, 0})});
  corner_ = {corner_.dx - power_of_two(level_ - 1), corner_.dy - power_of_two(level_ - 1)};
  ++level_;
}

/// Halves the root if one of its nine overlapping parts holds all the cells. The root therefore
/// follows a spaceship and stays about its size, however far it travels.
bool HashLifeEngine::contract() {
  team_.leader().make_room();
  const auto part = [this](int x, int y) {
    return store_.children(store_.children(root_)[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2];
  };
  int occupied = 0;
  for (int i = 0; i < 16; ++i) occupied += part(i % 4, i / 4) != 0 ? 1 : 0;
  for (const int i : {4, 0, 1, 2, 3, 5, 6, 7, 8}) {
    const int x = i % 3;
    const int y = i / 3;
    const Children children{part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)};
    if (4 - std::ranges::count(children, Id{0}) != occupied) continue;
    root_ = team_.leader().join(children);
    --level_;
    corner_ = {corner_.dx + x * power_of_two(level_ - 1),
               corner_.dy + y * power_of_two(level_ - 1)};
    return true;
  }
  return false;
}

StateTree HashLifeEngine::states() {
  if (!exported_) {
    const double spare = static_cast<double>(context_.memory) - store_.bytes();
    if (store_.nodes.size() * 2 * bytes_per_leaf > spare &&
        2 * export_bytes(root_, level_, store_) > spare)
      drop_caches();
    const StateNodes roots = team_.leader().export_root(root_, level_);
    StateTree all{{roots[0], level_, corner_.dx, corner_.dy}};
    for (const NodePtr& digit : std::span{roots}.subspan(1))
      all.digits.push_back({digit, level_, corner_.dx, corner_.dy});
    all.drop_empty_digits();
    const std::optional<Window> torus = context_.grid.window();
    exported_ = all.mapped(
        [&](const Quadtree& tree) { return (torus ? crop(tree, *torus) : tree).trimmed(); });
  }
  return *exported_;
}

}  // namespace lifelab
