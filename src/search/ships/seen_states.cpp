#include "search/ships/seen_states.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace lifelab {
namespace {

std::uint64_t hash_of_state(SeenStates::State state) {
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(state.data()), state.size_bytes()});
}

bool is_free_slot(SeenStates::State slot) {
  return std::ranges::all_of(slot, [](std::uint16_t value) { return value == 0; });
}

}  // namespace

SeenStates::SeenStates(std::size_t state_size, std::uint64_t bytes)
    : most_values_(bytes / sizeof(std::uint16_t) / (shards_.size() + 1)) {
  for (Shard& shard : shards_) shard.slots.resize(16 * state_size);
}

bool SeenStates::insert(State state) {
  const std::uint64_t hash = hash_of_state(state);
  Shard& shard = shards_[hash % shards_.size()];
  const std::lock_guard lock{shard.mutex};
  const std::size_t values = shard.slots.size();
  if (2 * shard.count * state.size() > values && 2 * values <= most_values_) {
    const auto old = std::exchange(shard.slots, std::vector<std::uint16_t>(2 * values));
    shard.count = 0;
    for (std::size_t i = 0; i < values; i += state.size()) {
      const State slot{&old[i], state.size()};
      if (!is_free_slot(slot)) insert_into(shard, slot, hash_of_state(slot));
    }
  }
  return insert_into(shard, state, hash);
}

bool SeenStates::insert_into(Shard& shard, State state, std::uint64_t hash) {
  constexpr unsigned probes = 8;
  const std::size_t mask = shard.slots.size() / state.size() - 1;
  const auto slot_at = [&](unsigned probe) {
    return std::span{&shard.slots[(((hash >> 6) + probe) & mask) * state.size()], state.size()};
  };
  unsigned probe = 0;
  for (; probe < probes && !is_free_slot(slot_at(probe)); ++probe) {
    if (std::ranges::equal(slot_at(probe), state)) return false;
  }
  ++shard.count;
  std::ranges::copy(state, slot_at(probe < probes ? probe : shard.count % probes).begin());
  return true;
}

}  // namespace lifelab
