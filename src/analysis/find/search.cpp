#include "analysis/find/search.hpp"

#include <array>
#include <deque>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <lifelab/find.hpp>

#include "analysis/find/course.hpp"
#include "analysis/find/listing.hpp"
#include "analysis/objects/edges.hpp"
#include "support/big_math.hpp"
#include "support/stack.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// Deduplicates equal squares. A tree from a macrocell file or from HashLife is already
/// deduplicated, but one from RLE has a separate node for each position.
struct NodeSharer {
  std::function<void()> check;  ///< called periodically, and may throw
  std::size_t visits = 0;
  Memo<1> visited{};
  std::unordered_map<std::string_view, NodePtr> by_rows{};
  Memo<4> by_quadrants{};

  /// A node with the cells of `node`, which must outlive the sharer. It recurses for each level.
  NodePtr shared(const NodePtr& node, int level) {
    if (!node) return nullptr;
    return visited.recall({node.get()}, [&] {
      if (++visits % (1 << 14) == 0) check();
      if (level == leaf_level) {
        const Bitmap& rows = rows_of(node.get());
        const std::string_view bytes{reinterpret_cast<const char*>(rows.data()), sizeof rows};
        return by_rows.try_emplace(bytes, node).first->second;
      }
      const Quadrants& given = quadrants_of(node.get());
      Quadrants parts;
      for (int i = 0; i < 4; ++i) parts[i] = shared(given[i], level - 1);
      return by_quadrants.recall({parts[0].get(), parts[1].get(), parts[2].get(), parts[3].get()},
                                 [&] { return parts == given ? node : make_branch(parts); });
    });
  }
};

/// Not for copying, since its results point into its members.
class Search {
 public:
  Search(const World& needle, const World& world, AnalysisContext context)
      : context_(std::move(context)),
        world_(without_annotations(world)),
        needle_(Needle::of(needle, world_, context_)),
        matcher_(needle_, world_) {
    search_world();
    // Matches keep the world's rule, but not its name, which does not describe them.
    world_ = with_states(world.with_info({}), states_of(world_));
  }

  [[nodiscard]] std::int64_t phases() const { return needle_.phases; }
  [[nodiscard]] const BigInt& count() const { return count_; }

  [[nodiscard]] std::vector<Match> matches(std::optional<std::uint64_t> limit) const {
    const BigInt wanted = limit ? std::min<BigInt>(count_, *limit) : count_;
    if (wanted > most_listed_results) {
      throw Error(fmt::format("there are {} matches, and at most {} can be listed; give a limit",
                              count_, most_listed_results));
    }
    check_room_for_results(wanted, context_);
    std::vector<Match> matches;
    if (wanted == 0) return matches;
    matches.reserve(static_cast<std::size_t>(wanted.to_int64()));
    Courses courses{world_};
    bool may_move = true;  // if one form is not a ship, none is
    for_each([&](const Form& form, const Offset& corner) {
      const Offset place = on_grid(corner, world_.grid());
      matches.push_back({place.dx, place.dy, form.size.x, form.size.y, form.phase,
                         form.pose.rotation, form.pose.flipped,
                         placed_in(world_, form.shape, place)});
      if (may_move) courses.set(matches.back(), form.shape, needle_.phases);
      may_move = matches.back().lane.has_value();
      return matches.size() < wanted;
    });
    put_in_reading_order(matches);
    return matches;
  }

 private:
  /// The occurrences in one square: its own hits, or else those of its quadrants.
  struct Found {
    BigInt count{};
    std::vector<Matcher::Hit> hits{};
    std::array<const Found*, 4> quadrants{};
  };
  /// Takes a form and the top-left of its bounds, and returns whether to continue.
  using Visit = std::function<bool(const Form&, const Offset&)>;

  void search_world() {
    const Quadtree& own = occupied_cells(world_);
    const World flat = unrolled(world_, matcher_.reach());
    const std::size_t planes = 1 + states_of(flat).digits.size();
    level_ = std::max(own.level, matcher_.level());
    const BigInt side = power_of_two(level_);
    // The squares' nodes must live until the end, since the search identifies them by address.
    const NodePtr root = square_at(own, own.x, own.y, level_);
    std::array<StateNodes, 9> squares;

    NodeSharer sharer{[this] { report(); }};
    const auto shared = [&](const NodePtr& node) {
      return with_stack_for(level_, [&] { return sharer.shared(node, level_).get(); });
    };
    Surroundings around{shared(root), std::vector<const Node*>(9 * planes)};
    for (int i = 0; i < 9; ++i) {
      squares[i] = state_nodes_at(states_of(flat), own.x + side * (i % 3 - 1),
                                  own.y + side * (i / 3 - 1), level_);
      for (std::size_t plane = 0; plane < planes; ++plane)
        around.nodes[9 * plane + i] = shared(squares[i][plane]);
    }
    corner_ = {own.x, own.y};
    all_ = with_stack_for(level_, [&] { return search(around, level_); });
    if (!is_twisted(world_.grid())) {
      count_ = all_ != nullptr ? all_->count : 0;
      return;
    }
    for_each([&](const Form& /*form*/, const Offset& /*place*/) {
      ++count_;
      return true;
    });
  }

  /// These two return null if there are none.
  const Found* search(const Surroundings& around, int level) {
    // With few cells, searching again is faster than caching.
    constexpr int fewest_cells_to_remember = 128;
    if (around.own == nullptr) return nullptr;
    if (around.own->population < fewest_cells_to_remember) return search_uncached(around, level);
    if (const auto known = known_.find(around); known != known_.end()) {
      cells_done_ += around.own->population;
      return known->second;
    }

    const Found* found = search_uncached(around, level);
    known_.emplace(around, found);
    return found;
  }

  const Found* search_uncached(const Surroundings& around, int level) {
    Found found;
    if (level == matcher_.level()) {
      found.hits = matcher_.hits_in(around, [this] { report(); });
      found.count = found.hits.size();
      hits_held_ += found.hits.size();
      cells_done_ += around.own->population;
    }
    for (unsigned i = 0; i < 4 && level > matcher_.level(); ++i) {
      found.quadrants[i] = search(around.quadrant(i), level - 1);
      if (found.quadrants[i] != nullptr) found.count += found.quadrants[i]->count;
    }
    return found.count != 0 ? &found_.emplace_back(std::move(found)) : nullptr;
  }

  /// Reports progress, and throws on a stop or if the memory has run out.
  void report() {
    context_.set_progress({cells_done_, world_.population()});
    on_calling_thread([&] { context_.check(); });
    // In memory, a hit costs about one listed cell, and a square about four.
    const std::size_t held = hits_held_ + 4 * (known_.size() + found_.size());
    if (held < next_memory_check_) return;
    next_memory_check_ = held + (1 << 14);
    context_.check_room(held);
  }

  void for_each(const Visit& visit) const {
    const bool checks_edges = is_twisted(world_.grid());
    std::size_t visits = 0;
    const Visit checked = [&](const Form& form, const Offset& place) {
      if (++visits % 1024 == 0) on_calling_thread([&] { context_.check(); });
      const bool is_disturbed =
          checks_edges &&
          reaches_across(moved(form.cells, {place.dx.to_int64(), place.dy.to_int64()}), world_);
      return is_disturbed || visit(form, place);
    };
    with_stack_for(level_, [&] { return visit_all(all_, level_, corner_, checked); });
  }

  bool visit_all(const Found* found, int level, const Offset& corner, const Visit& visit) const {
    if (found == nullptr) return true;
    for (const auto& [place, form] : found->hits) {
      if (!visit(*form, {corner.dx + place.x, corner.dy + place.y})) return false;
    }
    const BigInt half = power_of_two(level - 1);
    for (int i = 0; i < 4; ++i) {
      if (found->quadrants[i] != nullptr &&
          !visit_all(found->quadrants[i], level - 1,
                     {corner.dx + half * (i % 2), corner.dy + half * (i / 2)}, visit))
        return false;
    }
    return true;
  }

  AnalysisContext context_;
  World world_;
  Needle needle_;
  Matcher matcher_;
  std::deque<Found> found_;
  std::unordered_map<Surroundings, const Found*, Surroundings::Hash> known_;
  const Found* all_ = nullptr;
  int level_ = 0;  // these two describe the square that covers everything
  Offset corner_;
  BigInt count_;
  BigInt cells_done_;
  std::size_t hits_held_ = 0;
  std::size_t next_memory_check_ = 0;
};

}  // namespace

Matches count_matches(const World& needle, const World& world, std::optional<std::uint64_t> limit,
                      const SimulationOptions& options, const Control& control) {
  AnalysisContext context{options, control};
  context.set_progress({0, world.population()});
  const Search search{needle, world, std::move(context)};
  return {search.count(), search.phases(), search.matches(limit)};
}

std::vector<Match> find(const World& needle, const World& world, std::optional<std::uint64_t> limit,
                        const SimulationOptions& options, const Control& control) {
  return count_matches(needle, world, limit, options, control).listed;
}

}  // namespace lifelab
