// Runs each pairing of two objects as the census runs a soup.
#include <atomic>
#include <cmath>
#include <numbers>
#include <tuple>

#include <lifelab/collisions.hpp>

#include "analysis/census/soup_runner.hpp"
#include "analysis/objects/objects.hpp"
#include "construction/pairings.hpp"
#include "kernel/dispatch.hpp"
#include "support/big_math.hpp"
#include "support/side_by_side.hpp"
#include "support/text.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

constexpr int most_collision_cells = 50'000;

/// The live cells on the plane under `rule`, in an even generation if the background blinks.
World for_collision(const World& given, const Rule& rule) {
  const World world = without_annotations(given).on(Grid::plane()).with_rule(rule);
  const bool waits = Stepper{rule}.blinks() && is_odd(world.generation());
  return (waits ? next_generation(world) : world).with_generation(0).with_info({});
}

Offset corner_of_bounds(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  return {bounds.x, bounds.y};
}

std::vector<Course> colliding_courses(const World& world, const Namer& namer, const char* which) {
  std::vector<Course> courses;
  if (!world.empty() && is_listable(world))
    courses = courses_of(list_cells(world, corner_of_bounds(world)), namer);
  if (!courses.empty()) return courses;
  throw Error(
      fmt::format("the {} pattern is not a spaceship, a still life or an oscillator of period "
                  "up to {} in {}",
                  which, longest_course_period, abbreviate(world.rule().to_string())));
}

std::optional<int> angle_between(const Cell& a, const Cell& b, bool is_hexagonal) {
  if (b == Cell{}) return std::nullopt;
  const auto heading = [&](const Cell& step) {
    const auto x = static_cast<double>(step.x);
    const auto y = static_cast<double>(step.y);
    return is_hexagonal ? std::atan2(y * std::numbers::sqrt3, 2 * x - y) : std::atan2(y, x);
  };
  const double turn = std::remainder(heading(a) - heading(b), 2 * std::numbers::pi);
  return static_cast<int>(std::lround(std::abs(turn) * 180 / std::numbers::pi));
}

std::string result_in_words(const std::vector<ObjectCount>& objects) {
  std::string words;
  for (const ObjectCount& object : objects) {
    if (!words.empty()) words += " + ";
    if (object.count != 1) words += fmt::format("{} ", object.count);
    words += object.name.empty() ? object.apgcode : object.name;
  }
  return words.empty() ? "nothing" : words;
}

struct ResultFilter {
  std::optional<ObjectCounts> exactly;
  std::optional<ObjectCounts> at_least;

  [[nodiscard]] bool accepts(const std::optional<ObjectCounts>& left) const {
    if (!left) return !exactly && !at_least;
    const auto is_left = [&](const auto& wanted) {
      return left->contains(wanted.first) && left->at(wanted.first) >= wanted.second;
    };
    return (!exactly || exactly == left) && (!at_least || std::ranges::all_of(*at_least, is_left));
  }
};

/// Belongs to one thread. The arena finds the objects, so that only the collisions that pass the
/// filter are run again for their exact lifespans.
class CollisionRunner {
 public:
  explicit CollisionRunner(const Rule& rule) : catalogue_(rule) {
    if (is_two_state_3x3(rule)) runner_.emplace(chosen_kernel(), rule, catalogue_);
  }

  std::optional<Collision> run(const Cells& cells, const World& setting, std::int64_t limit,
                               const ResultFilter& filter, const std::stop_token& stop) {
    std::optional<ObjectCounts> left;
    if (const auto soup = arena_soup(cells); runner_ && soup && runner_->run(*soup, limit, stop)) {
      left.emplace();
      for (const auto object : runner_->objects()) ++(*left)[catalogue_.apgcodes()[object]];
      if (!filter.accepts(left)) return std::nullopt;
    }
    Collision collision{.world = world_of(cells, setting)};
    Settling settling{{collision.world},
                      {.limit = limit, .largest = most_collision_cells, .look_work = 0x1p18},
                      {{.threads = 1}, {stop}}};
    settling.search();
    if (!settling.is_stable()) {
      left.reset();
      collision.result = settling.growth() ? "grows" : "unsettled";
    } else {
      if (!left) left = objects_of(settling);
      collision.lifespan = settling.world().generation().to_int64();
      collision.objects = ranked(left.value_or(ObjectCounts{}), setting.rule());
      collision.result = left ? result_in_words(collision.objects)
                              : fmt::format("{} cells", settling.world().population());
    }
    return filter.accepts(left) ? std::optional{std::move(collision)} : std::nullopt;
  }

 private:
  Catalogue catalogue_;
  std::optional<SoupRunner> runner_;
};

std::optional<ObjectCounts> wanted_objects(const std::optional<World>& pattern, const Rule& rule,
                                           const Control& control) {
  if (!pattern) return std::nullopt;
  Settling settling{{for_collision(*pattern, rule)},
                    {.limit = default_limit, .largest = most_collision_cells},
                    {{}, control}};
  settling.search();
  if (control.is_stopped()) throw StoppedError{};
  auto counts = settling.is_stable() ? objects_of(settling) : std::nullopt;
  if (!counts) throw Error("the wanted result does not settle into objects");
  return counts;
}

std::vector<Collision> sorted_by_result(std::vector<std::optional<Collision>> found) {
  std::vector<Collision> kept;
  for (auto& collision : found) {
    if (collision) kept.push_back(std::move(*collision));
  }
  std::ranges::stable_sort(kept, {}, [](const Collision& it) {
    std::uint64_t count = 0;
    for (const ObjectCount& object : it.objects) count += object.count;
    return std::tuple{-it.angle.value_or(0), !it.lifespan, count, std::string_view{it.result},
                      it.lifespan};
  });
  return kept;
}

}  // namespace

std::vector<Collision> collisions(const World& a, const World& b, const CollisionOptions& options,
                                  const Control& control) {
  const std::array rules{without_annotations(a.rule()), without_annotations(b.rule())};
  const Rule& rule = rules[0] == Rule{} ? rules[1] : rules[0];
  if (rules[1] != rule && rules[1] != Rule{}) {
    throw Error(fmt::format("the patterns have different rules, {} and {}",
                            abbreviate(rule.to_string()), abbreviate(rules[1].to_string())));
  }
  if (options.limit < 0) throw Error(fmt::format("a limit cannot be negative: {}", options.limit));
  const Namer namer{rule};
  std::array worlds{for_collision(a, rule), for_collision(b, rule)};
  auto courses = with_control(control, [&] {
    return std::array{colliding_courses(worlds[0], namer, "first"),
                      colliding_courses(worlds[1], namer, "second")};
  });
  if (!courses[0].front().orbit.moves()) {
    std::swap(worlds[0], worlds[1]);
    std::swap(courses[0], courses[1]);
  }
  const Course& ship = courses[0].front();
  if (!ship.orbit.moves()) throw Error("neither pattern is a spaceship, so they cannot collide");
  const ResultFilter filter{wanted_objects(options.result, rule, control),
                            wanted_objects(options.contains, rule, control)};
  const unsigned threads = resolved({.threads = options.threads}).threads;
  const std::vector<Pairing> pairs = pairings_of(ship, courses[1], namer, threads, control);

  std::vector<std::optional<Collision>> found(pairs.size());
  std::vector<std::optional<CollisionRunner>> runners(threads);
  std::atomic<std::uint64_t> done = 0;
  const auto run_pair = [&](std::uint64_t i, unsigned thread, const std::stop_token& stop) {
    if (!runners[thread]) runners[thread].emplace(rule);
    const auto& [movers, contact] = pairs[i];
    found[i] =
        runners[thread]->run(cells_of_movers(movers, 0), worlds[0], options.limit, filter, stop);
    ++done;
    if (!found[i]) return;
    found[i]->world = found[i]->world.moved(corner_of_bounds(worlds[0]));
    found[i]->contact = contact;
    found[i]->angle =
        angle_between(ship.orbit.shift, movers[1].course->orbit.shift, namer.is_hexagonal());
  };
  const auto progress = [&] { return Progress{done.load(), pairs.size()}; };
  side_by_side(pairs.size(), threads, run_pair, control.stop, [&] { control.report(progress()); });
  control.check(progress());
  return sorted_by_result(std::move(found));
}

}  // namespace lifelab
