#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/identify.hpp>

namespace lifelab {

/// Catagolue's 16×16 soup with this name, which is a seed followed by a number: `k_example17`.
/// Row y is bytes 2y and 2y+1 of the name's SHA-256, with the highest bit on the left.
World soup(std::string_view name);

struct Census {
  struct Lifespan {
    std::uint64_t soup = 0;
    std::int64_t lifespan = 0;

    friend bool operator==(const Lifespan&, const Lifespan&) = default;
  };

  /// The soups counted are those from 0 to just below this. For one pattern it is 0.
  std::uint64_t soups = 0;
  std::string seed{};
  Rule rule{};
  std::vector<ObjectCount> objects{};  ///< the commonest first
  std::vector<Lifespan> longest{};     ///< the ten longest-lived soups, from the longest down
  /// Soups that grow for ever, and soups that were given up. What they hold is
  /// not among the objects.
  std::vector<std::uint64_t> growing{};
  std::vector<std::uint64_t> unsettled{};

  friend bool operator==(const Census&, const Census&) = default;
};

/// Runs a pattern until it is stable and counts the strict objects in its ash: a bi-block is two
/// blocks. Throws `Error` if it grows, or has not settled at `limit` or when `stop` is requested.
Census census(const World& world, const BigInt& limit = default_limit,
              const SimulationOptions& options = {}, const std::stop_token& stop = {},
              const ProgressHandler& on_progress = {});

struct CensusOptions {
  Rule rule{};
  /// 0 is one for each core. The result does not depend on it.
  unsigned threads = 0;
  /// A soup that lives longer is listed as unsettled, as is one that passes 50,000 cells.
  std::int64_t limit = 100'000;
  /// A file in which the census is kept as it goes, and from which it goes on.
  std::filesystem::path checkpoint{};
  /// Hears of a checkpoint that could not be saved, and the census goes on. Without a handler that
  /// throws `FileError`.
  WarningHandler on_warning{};
};

/// The census of the soups named `seed` followed by 0, 1, … `soups` - 1. After a stop it holds
/// fewer soups. `on_progress` counts soups, and is called on this thread.
Census census(std::uint64_t soups, std::string_view seed, const CensusOptions& options = {},
              const std::stop_token& stop = {}, const ProgressHandler& on_progress = {});

}  // namespace lifelab
