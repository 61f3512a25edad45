#include "interactive/keyframes.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "interactive/footprint.hpp"

namespace lifelab::interactive {
namespace {

constexpr std::size_t most_keyframes = 96;

}  // namespace

Keyframes::Keyframes(const World& start, double budget)
    : kept_{{start.generation(), {start, 0}}}, budget_(budget) {}

void Keyframes::add(const World& world) {
  if (kept_.contains(world.generation())) return;
  const double bytes = footprint(world);
  if (bytes > budget_) return;
  kept_.emplace(world.generation(), Keyframe{world, bytes});
  bytes_ += bytes;
  while (bytes_ > budget_ || kept_.size() > most_keyframes) drop_least_useful(world.generation());
}

const World& Keyframes::latest_at(const BigInt& generation) const {
  assert(generation >= kept_.begin()->first);
  return std::prev(kept_.upper_bound(generation))->second.world;
}

/// A keyframe saves computing the generations since the one before it. The least useful has the
/// smallest ratio of that saving to its distance from the present, since users step back locally.
void Keyframes::drop_least_useful(const BigInt& present) {
  auto least = kept_.end();
  BigInt least_saving;
  BigInt least_distance;
  for (auto entry = std::next(kept_.begin()); entry != kept_.end(); ++entry) {
    const BigInt saving = entry->first - std::prev(entry)->first;
    const BigInt distance = std::max(entry->first - present, present - entry->first) + 1;
    if (least != kept_.end() && saving * least_distance >= least_saving * distance) continue;
    least = entry;
    least_saving = saving;
    least_distance = distance;
  }
  bytes_ -= least->second.bytes;
  kept_.erase(least);
}

}  // namespace lifelab::interactive
