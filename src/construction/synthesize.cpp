// Tries the collisions of one glider, then two, three and four. Each runs in the census's arena for
// a fixed time. If it then has a shape that the target has at some time, it is examined closely.
#include <atomic>
#include <mutex>
#include <tuple>
#include <unordered_set>

#include <lifelab/synthesis.hpp>

#include "analysis/census/arena.hpp"
#include "construction/glider_aims.hpp"
#include "construction/past.hpp"
#include "kernel/dispatch.hpp"
#include "support/big_math.hpp"
#include "support/side_by_side.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// The most generations from one glider's contact to the next one's, and from the last to the end.
constexpr std::int64_t longest_glider_delay = 256;
constexpr int longest_synthesis = 512;
/// The delays are searched in these batches, so that a quick recipe is found early.
constexpr std::array<std::int64_t, 9> delay_batches{
    0, 4, 8, 16, 32, 64, 128, 192, longest_glider_delay + 1};

class SynthesisTarget {
 public:
  SynthesisTarget(const World& world, const Namer& namer) : world_(world), namer_(namer) {
    if (world.empty() || world.population() > 10'000 || !is_listable(world))
      throw Error("the target must have 1 to 10,000 cells that are near each other");
    corner_ = {world.bounds()->x, world.bounds()->y};
    cells_ = list_cells(world, corner_);
    for (Cells later = cells_; std::ssize(shapes_) <= longest_synthesis;) {
      populations_.insert(later.size());
      if (!shapes_.insert(shape_key(later, namer)).second) break;
      later = namer.stepper().next(later, false);
    }
  }

  [[nodiscard]] std::size_t population() const { return cells_.size(); }
  /// Whether the target has this shape in some generation.
  [[nodiscard]] bool becomes(const Cells& cells) const {
    return populations_.contains(cells.size()) && shapes_.contains(shape_key(cells, namer_));
  }

  /// The gliders, turned and moved to make the target in its place, if they ever make it.
  [[nodiscard]] std::optional<World> recipe_from(const Pairing& gliders) const {
    constexpr std::int64_t lead = 16;
    constexpr std::int64_t afar = 1024;
    const std::int64_t end = gliders.contact + longest_synthesis + std::ssize(shapes_);
    Cells now = cells_of_movers(gliders.movers, 0);
    for (std::int64_t time = 0; time <= end; ++time, now = namer_.stepper().next(now, false)) {
      if (now.size() != cells_.size()) continue;
      for (const Orientation& orientation : namer_.orientations()) {
        const Cells made = image_of(now, orientation);
        const Cell shift = cells_.front() - made.front();
        if (moved(made, shift) != cells_) continue;
        const auto rewound = [&](std::int64_t by) {
          const Cells start = image_of(cells_of_movers(gliders.movers, -by), orientation);
          return world_of(moved(start, shift), world_).moved(corner_);
        };
        if (run(rewound(afar), afar + time, {.threads = 1}) != world_ ||
            last_clash(constellation_of(rewound(lead))))
          return std::nullopt;
        return rewound(lead).with_info(
            {.comments = {fmt::format("{}-glider synthesis, complete in generation {}",
                                      gliders.movers.size(), lead + time)}});
      }
    }
    return std::nullopt;
  }

 private:
  World world_;
  const Namer& namer_;
  Offset corner_;
  Cells cells_;
  std::unordered_set<std::size_t> populations_;
  std::unordered_set<Word> shapes_;
};

/// The gliders to add to `base`: those that arrive from `from` to `to` generations after its last.
struct GliderBatch {
  const Pairing* base;
  std::int64_t from;
  std::int64_t to;
};

/// A collision of three gliders, kept for the search with four.
struct GliderTriple {
  Pairing gliders;
  std::size_t debris = 0;  ///< its final population if the target is a part of that, or else 0
};

class GliderSearch {
 public:
  GliderSearch(const World& target, unsigned threads, const Control& control)
      : namer_(target.rule()),
        aims_(namer_),
        target_(with_control(control,
                             [&] {
                               return SynthesisTarget{target, namer_};
                             })),
        arenas_(threads),
        control_(control) {}

  std::optional<World> run_up_to(int gliders) {
    const Course& glider = aims_.courses().front();
    auto found = target_.recipe_from({{{&glider, {}, 0}}, 0});
    if (found || gliders == 1) return found;
    const auto pairs = pairings_of(glider, aims_.courses(), namer_, arenas_.size(), control_);
    for (const Pairing& pair : pairs) {
      if (target_.becomes(final_cells(cells_of_movers(pair.movers, pair.contact), 0)))
        found = target_.recipe_from(pair);
      if (found) return found;
    }
    if (gliders == 2) return found;
    std::vector<GliderBatch> batches;
    for (std::size_t i = 1; i < delay_batches.size(); ++i) {
      for (const Pairing& pair : pairs)
        batches.push_back({&pair, delay_batches[i - 1], delay_batches[i] - 1});
    }
    std::vector<std::vector<GliderTriple>> triples(gliders == 4 ? batches.size() : 0);
    found = search(batches, triples);
    return found || gliders == 3 ? found : search(fourth_glider_batches(triples), {});
  }

 private:
  /// First come the triples that make the target with debris, which a fourth glider may remove,
  /// and then all triples with a fourth glider that follows closely.
  static std::vector<GliderBatch> fourth_glider_batches(
      std::span<const std::vector<GliderTriple>> triples) {
    constexpr std::int64_t soon = 8;
    std::vector<const GliderTriple*> untidy;
    std::vector<GliderBatch> close;
    for (const auto& batch : triples) {
      for (const GliderTriple& triple : batch) {
        if (triple.debris != 0) untidy.push_back(&triple);
        close.push_back({&triple.gliders, 0, soon});
      }
    }
    std::ranges::stable_sort(untidy, {}, &GliderTriple::debris);
    std::vector<GliderBatch> batches;
    batches.reserve(untidy.size() + 2 * close.size());
    for (const GliderTriple* triple : untidy)
      batches.push_back({&triple->gliders, 0, longest_glider_delay});
    batches.insert(batches.end(), close.begin(), close.end());
    for (const GliderBatch& batch : close)
      batches.push_back({batch.base, soon + 1, longest_glider_delay});
    return batches;
  }

  Cells final_cells(const Cells& cells, unsigned thread) {
    auto& arena = arenas_[thread];
    if (!arena) arena.emplace(chosen_kernel(), namer_.stepper().rule());
    if (const auto soup = arena_soup(cells)) {
      arena->start(*soup);
      arena->advance(longest_synthesis);
      if (!arena->is_overrun()) return arena->cells();
    }
    const World world = world_of(cells, World{}.with_rule(namer_.stepper().rule()));
    return list_cells(run(world, longest_synthesis, {.engine = Engine::tiles, .threads = 1}));
  }

  [[nodiscard]] std::size_t debris_in(const Cells& end) const {
    constexpr std::size_t most_debris = 30;
    const auto is_target = [&](const Cells& cluster) { return target_.becomes(cluster); };
    const bool is_near =
        end.size() <= target_.population() + most_debris &&
        std::ranges::any_of(clusters_of(end, end, namer_.stepper().reach()), is_target);
    return is_near ? end.size() : 0;
  }

  /// The first recipe in the order of `batches`, whichever thread finds it. Unless `tried` is
  /// empty, it receives the collisions of each batch.
  std::optional<World> search(std::span<const GliderBatch> batches,
                              std::span<std::vector<GliderTriple>> tried) {
    std::optional<World> best;
    std::atomic<std::uint64_t> best_batch = batches.size();
    std::atomic<std::uint64_t> done = 0;
    std::mutex mutex;
    const auto try_batch = [&](std::uint64_t i, unsigned thread, const std::stop_token& stop) {
      const auto try_gliders = [&](const Pairing& gliders, const Cells& cells) {
        const Cells end = final_cells(cells, thread);
        if (!tried.empty()) tried[i].push_back({gliders, debris_in(end)});
        if (auto recipe = target_.becomes(end) ? target_.recipe_from(gliders) : std::nullopt) {
          const std::scoped_lock lock{mutex};
          if (i < best_batch) std::tie(best, best_batch) = std::pair{std::move(recipe), i};
        }
        return i < best_batch && !stop.stop_requested();
      };
      const auto& [base, from, to] = batches[i];
      if (i < best_batch) aims_.for_each(*base, from, to, try_gliders);
      ++done;
    };
    const auto progress = [&] { return Progress{done.load(), batches.size()}; };
    side_by_side(batches.size(), arenas_.size(), try_batch, control_.stop,
                 [&] { control_.report(progress()); });
    if (!best) control_.check(progress());
    return best;
  }

  Namer namer_;
  GliderAims aims_;
  SynthesisTarget target_;
  std::vector<std::optional<Arena>> arenas_;  // one for each thread
  const Control& control_;
};

}  // namespace

std::optional<World> synthesize(const World& target, const SynthesisOptions& options,
                                const Control& control) {
  if (options.gliders < 1 || options.gliders > 4)
    throw Error(fmt::format("the search takes 1 to 4 gliders, not {}", options.gliders));
  const World live = without_annotations(target).on(Grid::plane()).with_generation(0);
  GliderSearch search{live, resolved({.threads = options.threads}).threads, control};
  return search.run_up_to(options.gliders);
}

std::string synthesis_range(int gliders) {
  if (gliders <= 1) return "one glider";
  const std::string later = fmt::format(
      " two collide first, each other one joins in at most {} generations after the one before, "
      "and",
      longest_glider_delay);
  return fmt::format(
      "up to {} gliders, where{} the target appears at most {} generations after the last contact",
      gliders, gliders > 2 ? later : "", longest_synthesis);
}

}  // namespace lifelab
