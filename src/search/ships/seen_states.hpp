#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

namespace lifelab {

/// The states that a search has entered, shared by its threads. A state is a fixed number of
/// values, which are not all zero. When the memory is full, states are forgotten. That costs
/// repeated work, but a new state is never taken for an old one.
class SeenStates {
 public:
  using State = std::span<const std::uint16_t>;

  SeenStates(std::size_t state_size, std::uint64_t bytes);

  /// Returns whether the state is new.
  bool insert(State state);

 private:
  struct alignas(64) Shard {
    std::mutex mutex;
    std::vector<std::uint16_t> slots;
    std::size_t count = 0;
  };

  static bool insert_into(Shard& shard, State state, std::uint64_t hash);

  std::array<Shard, 64> shards_;
  std::uint64_t most_values_;  // in one shard
};

}  // namespace lifelab
