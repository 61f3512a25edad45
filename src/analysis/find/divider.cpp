// The cells of one object may lie apart, as a pentadecathlon's do, so they are grouped by their
// envelope over some generations. With too few an oscillator is split up, and with too many a ship
// runs into something. So the search starts with few, and tries more only around cells that are
// still *open*: those in no object, and those in a ship that is later disturbed, since it may be
// part of an oscillator.
#include <unordered_set>
#include <utility>

#include "analysis/cycle.hpp"
#include "analysis/find/parts.hpp"
#include "analysis/objects/orbit.hpp"

namespace lifelab {
namespace {

/// What a cluster becomes when it runs alone.
struct Fate {
  bool explodes = false;
  /// If it becomes periodic, that orbit rewound to the start. This can have more cells than the
  /// cluster: a spaceship's sparks may die without ever coming near the rest again.
  Cells cells{};
  Cycle cycle{};
};

Fate fate_of(const World& cluster, int time, const AnalysisContext& context) {
  const BigInt largest = 4096 + 16 * cluster.population();
  const World later = context.run(cluster, time);
  if (later.population() > largest) return {.explodes = true};
  const auto cycle = later.empty() ? std::nullopt : probe(later, time, 1, context, largest).cycle;
  if (!cycle) return {};
  const BigInt turns = time / cycle->period + 1;
  const World returned = context.run(later, turns * cycle->period - time);
  return {.cells = list_cells(returned, {turns * cycle->shift.dx, turns * cycle->shift.dy}),
          .cycle = *cycle};
}

class Divider {
 public:
  Divider(const World& world, PartNamer& namer, AnalysisContext& context)
      : world_(world),
        cells_(list_cells(world)),
        owners_(cells_.size(), nobody),
        explodes_(cells_.size()),
        namer_(namer),
        context_(context) {}

  std::vector<Part> parts() {
    take_periodic(0, 4, 4);
    for (int time = 16; time <= longest_object_period; time *= 4) take_by_fate(time);
    // A ship that is just passing something is clear of it a little later.
    for (const auto& [delay, time] : {std::pair{24, 4}, {24, 16}, {64, 64}})
      take_periodic(delay, time, time);
    // An object that is about to be disturbed still counts as an object.
    take_periodic(0, 0, 64);
    std::erase_if(parts_, [](const Part& part) { return part.cells.empty(); });
    const Cells loose = cells_where([this](std::size_t i) { return is_loose(i); });
    for (const Cells& cluster : clusters_of(loose, loose, namer_.stepper().reach()))
      parts_.push_back(namer_.cluster(cluster));
    return std::move(parts_);
  }

 private:
  static constexpr auto nobody = static_cast<std::size_t>(-1);

  [[nodiscard]] bool is_loose(std::size_t i) const { return owners_[i] == nobody; }
  [[nodiscard]] bool is_open(std::size_t i) const {
    return is_loose(i) || is_disturbed_[owners_[i]];
  }

  [[nodiscard]] std::size_t index_of(const Cell& cell) const {
    return lifelab::index_of(cells_, cell);
  }

  template <typename Condition>
  [[nodiscard]] Cells cells_where(const Condition& holds) const {
    Cells cells;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (holds(i)) cells.push_back(cells_[i]);
    }
    return cells;
  }

  /// `cells`, and the objects that are near enough to be pieces of the same one of this period.
  World with_objects_near(Cells cells, std::int64_t period) {
    const std::int64_t side = std::max<std::int64_t>(period, 32) * world_.rule().range();
    const auto square_of = [side](const Cell& cell) {
      return Cell{floor_div(cell.x, side), floor_div(cell.y, side)};
    };
    std::unordered_set<Cell> squares;
    for (const Cell& cell : cells) squares.insert(square_of(cell));
    for (const Part& part : parts_) {
      for (int i = 0; i < 9 && !part.cells.empty() && !squares.empty(); ++i) {
        if (!squares.contains(square_of(part.cells.front()) + Cell{i % 3 - 1, i / 3 - 1})) continue;
        cells.insert(cells.end(), part.cells.begin(), part.cells.end());
        break;
      }
    }
    World near = world_of(cells, world_);
    context_.set_progress({cells_.size() - near.population(), cells_.size()});
    return near;
  }

  /// The groups of cells that keep out of each other's reach for `time` generations.
  [[nodiscard]] std::vector<Cells> clusters_for(const World& world, int time) const {
    if (world.empty()) return {};
    const World envelope = envelope_of(world, time, context_);
    context_.check_room(3 * cells_.size() + envelope.population());
    return clusters_of(list_cells(world), list_cells(envelope), namer_.stepper().reach());
  }

  /// Looks `delay` generations ahead for clusters that keep apart for `time` more, and have at most
  /// that `period`.
  void take_periodic(int delay, int time, int period) {
    const Cells loose = cells_where([this](std::size_t i) { return is_loose(i); });
    const World later = context_.run(with_objects_near(loose, time), delay);
    const bool is_seen_apart = delay == 0 && time > 0;
    BodyFinder finder{later, period, context_};
    for (const Cells& cluster : clusters_for(later, time)) {
      context_.check();
      const auto body = finder.find(cluster);
      if (!body) continue;
      const Orbit& orbit = *body->orbit;
      const Cells rewound = moved(orbit.at(-delay), body->place);
      if (is_new(rewound) && (is_seen_apart || stands_apart(rewound)))
        take(rewound, {orbit.period(), {orbit.shift.x, orbit.shift.y}});
    }
  }

  /// For longer periods, where the engines are faster than lists and handle any number of cells.
  void take_by_fate(int time) {
    const auto is_wanted = [this](std::size_t i) { return is_open(i) && !explodes_[i]; };
    std::unordered_map<Cells, Fate> fates;
    for (const Cells& cluster :
         clusters_for(with_objects_near(cells_where(is_wanted), time), time)) {
      if (std::ranges::none_of(cluster,
                               [&](const Cell& cell) { return is_wanted(index_of(cell)); }))
        continue;
      const auto [entry, is_first] = fates.try_emplace(moved(cluster, -1 * cluster.front()));
      auto& [shape, fate] = *entry;
      if (is_first) fate = fate_of(world_of(shape, world_), time, context_);
      if (fate.explodes) {
        for (const Cell& cell : cluster) explodes_[index_of(cell)] = true;
      }
      const Cells cells = moved(fate.cells, cluster.front());
      if (is_new(cells) && (cells == cluster || stands_apart(cells))) take(cells, fate.cycle);
    }
  }

  /// Whether these cells are all in the world and add information: one of them has no owner, or
  /// they outnumber the disturbed ship that one of them belongs to.
  [[nodiscard]] bool is_new(const Cells& cells) const {
    bool adds = false;
    for (const StateCell& cell : cells) {
      const std::size_t i = index_of(cell);
      if (i == cells_.size() || cells_[i] != cell) return false;
      adds = adds || is_loose(i) || (is_open(i) && parts_[owners_[i]].cells.size() < cells.size());
    }
    return adds;
  }

  [[nodiscard]] bool stands_apart(const Cells& cells) const {
    const auto [first, last] = box_of(cells).widened(namer_.stepper().margin());
    Cells near;
    for (std::size_t i = index_of(first); i < cells_.size() && cells_[i] <= last;) {
      const StateCell cell = cells_[i++];
      if (cell.x < first.x || cell.x > last.x) {
        i = index_of({first.x, cell.x < first.x ? cell.y : cell.y + 1});
      } else {
        near.push_back(cell);
      }
    }
    return namer_.stepper().is_isolated(cells, without(near, cells), is_odd(world_.generation()));
  }

  /// Any earlier object that overlaps these cells was only a piece, and is replaced.
  void take(const Cells& cells, const Cycle& cycle) {
    for (const auto& [shape, later] : namer_.objects_in(cells, cycle)) {
      Part part{moved(shape.cells, cells.front()), shape.kind};
      for (const Cell& cell : part.cells) {
        const std::size_t i = index_of(cell);
        if (!is_loose(i)) {
          for (const Cell& freed : std::exchange(parts_[owners_[i]].cells, {}))
            owners_[index_of(freed)] = nobody;
        }
        owners_[i] = parts_.size();
      }
      parts_.push_back(std::move(part));
      is_disturbed_.push_back(!std::ranges::all_of(
          later, [&](const Cell& cell) { return future().contains(cell + cells.front()); }));
    }
  }

  const World& future() {
    if (!future_) future_ = context_.run(world_, longest_object_period);
    return *future_;
  }

  World world_;
  std::optional<World> future_;
  Cells cells_;
  std::vector<std::size_t> owners_;  // of each cell, as an index in `parts_`
  std::vector<bool> explodes_;       // of each cell: its cluster is not worth a longer run
  std::vector<Part> parts_;          // a discarded part has no cells
  std::vector<bool> is_disturbed_;   // of each part
  PartNamer& namer_;
  AnalysisContext& context_;
};

}  // namespace

std::vector<Part> divide(const World& world, PartNamer& namer, AnalysisContext& context) {
  return Divider{world, namer, context}.parts();
}

}  // namespace lifelab
