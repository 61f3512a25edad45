#include <algorithm>
#include <utility>

#include "analysis/cycle.hpp"
#include "analysis/objects/orbit.hpp"
#include "world/access.hpp"

namespace lifelab {

World envelope_of(const World& world, std::int64_t generations, const AnalysisContext& context,
                  const Cell& shift) {
  Driver driver{world, context.options_for_short_steps(world)};
  // A union takes longer as the ships' trails grow, so the generations are gathered in batches.
  World envelope = with_cells(world, occupied_cells(world));
  World recent = envelope;
  for (std::int64_t i = 1; i <= generations; ++i) {
    context.advance(driver, 1);
    World now = with_cells(world, driver.chooser().occupied());
    if (shift != Cell{})
      now = now.moved(-shift.x * i / (generations + 1), -shift.y * i / (generations + 1));
    recent |= now;
    if (i % 256 == 0) envelope |= std::exchange(recent, now);
  }
  return generations < 256 ? recent : envelope | recent;
}

std::vector<World> islands_of(const World& world, const AnalysisContext& context) {
  std::vector<World> islands;
  for (std::vector<World> uncut{world}; !uncut.empty(); context.check()) {
    const World part = std::move(uncut.back());
    uncut.pop_back();
    if (is_listable(part)) {
      if (!part.empty()) islands.push_back(part);
      continue;
    }
    const Window bounds = *part.bounds();
    const bool is_wide = bounds.width > bounds.height;
    const auto slice = [&](const BigInt& from, const BigInt& length) {
      Window window = bounds;
      (is_wide ? window.x : window.y) += from;
      (is_wide ? window.width : window.height) = length;
      return part.cropped(window);
    };
    const BigInt length = std::max(bounds.width, bounds.height);
    BigInt cut = length / 2;
    constexpr int wider_than_an_object = 1 << 12;
    while (!slice(cut - wider_than_an_object / 2, wider_than_an_object).empty())
      cut += wider_than_an_object;
    uncut.push_back(slice(0, cut));
    uncut.push_back(slice(cut, length - cut));
  }
  return islands;
}

std::optional<Body> BodyFinder::find(const Cells& cluster) {
  const Cell place = cluster.front();
  const auto [entry, is_new] = known_.try_emplace(moved(cluster, -1 * place));
  auto& [shape, body] = *entry;
  // A large cluster is usually chaotic, and an engine shows that much sooner than a list.
  constexpr std::size_t large = 4096;
  constexpr int longest_probe = 1024;
  if (is_new &&
      (cluster.size() < large || longest_period_ > longest_probe ||
       probe(world_of(shape, world_), longest_period_, 1, context_, most_listed_cells).cycle)) {
    if (auto orbit =
            find_orbit(shape, stepper_, is_odd(world_.generation()), longest_period_, &context_)) {
      const Track track{*orbit};
      body = Body{std::make_shared<Orbit>(std::move(*orbit)), {}, track};
    }
  }
  if (!body) return std::nullopt;
  return Body{body->orbit, place, body->track.moved(place)};
}

}  // namespace lifelab
