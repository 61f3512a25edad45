#include <algorithm>

#include "engine/hashlife/hashlife.hpp"
#include "engine/profile.hpp"
#include "engine/streamlife/layered_worker.hpp"
#include "engine/streamlife/streamlife.hpp"

namespace lifelab {
namespace {

std::unique_ptr<EngineBase> make_streamlife(const StateTree& cells, const EngineContext& context) {
  constexpr hashlife::WorkerKind layered{.make = hashlife::make_worker<streamlife::LayeredWorker>,
                                         .takes_notes = true};
  return std::make_unique<HashLifeEngine>(cells, context, layered);
}

/// Estimates from samples the share of cells in ships that are matched by ships on the opposite
/// course.
double opposed_share(const Quadtree& cells, const EngineContext& context) {
  using streamlife::courses;
  constexpr int samples = 200;
  const KernelRules rules = context.kernel_rules();
  std::array<std::uint64_t, courses.size()> outbound{};
  std::array<std::uint64_t, courses.size()> inbound{};
  std::uint64_t live = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Bitmap rows = sample_at(cells, (sample + 0.5) / samples);
    live += count_bits(rows);
    for (std::size_t i = 0; i < courses.size(); ++i) {
      const auto [dx, dy] = courses[i];
      outbound[i] += streamlife::ship_cells(rows, {dx, dy}, context.kernel, rules);
      inbound[i] += streamlife::ship_cells(rows, {-dx, -dy}, context.kernel, rules);
    }
  }
  std::uint64_t opposed = 0;
  for (std::size_t i = 0; i < courses.size(); ++i) opposed += 2 * std::min(outbound[i], inbound[i]);
  return static_cast<double>(opposed) / static_cast<double>(live);
}

Prospect streamlife_prospect(const Profile& pattern, const EngineContext& context) {
  constexpr double fewest_leaves = 200;
  constexpr double least_share = 0.05;
  Prospect prospect = hashlife_traits.prospect(pattern, context);
  const Quadtree& cells = pattern.cells();
  if (cells.leaves() < fewest_leaves || opposed_share(cells, context) < least_share)
    prospect.best_rate = 0;
  return prospect;
}

}  // namespace

constinit const EngineTraits streamlife_traits{
    .make = make_streamlife,
    .runs = HashLifeEngine::runs,
    .what_it_runs = HashLifeEngine::what_it_runs,
    .prospect = streamlife_prospect,
    .learns = true,
    .variant_of = &hashlife_traits,
};

}  // namespace lifelab
