// The last comment of a checkpoint is `lifelab checkpoint VERSION START SEAL`. START is a hash of
// the world that the run started from, and SEAL of the world in the file.
#pragma once

#include <optional>
#include <string>

#include <lifelab/world.hpp>

#include "world/digest.hpp"

namespace lifelab {

inline Word hash_of(std::string_view text) {
  Word hash = 0;
  for (const char c : text) hash = mix(hash ^ static_cast<unsigned char>(c));
  return hash;
}

/// The data that a seal needs about a generation. It omits the cells, because under MPI no single
/// machine has them all.
struct WorldSummary {
  World setting;  ///< with the rule, grid, generation and info
  BigInt population;
  std::optional<Window> bounds;
  Word digest = 0;  ///< as `cells_digest` gives it

  static WorldSummary of(const World& world) {
    return {world.cropped({}), world.population(), world.bounds(), cells_digest(world)};
  }
  [[nodiscard]] std::string hash() const;
};

struct Seal {
  static constexpr int latest_version = 3;

  int version = latest_version;
  std::string start{};
  std::string hash{};

  /// Parses the seal in the last comment, if there is one.
  static std::optional<Seal> in(const Info& info);
  [[nodiscard]] std::string to_comment() const;
  [[nodiscard]] bool matches(const WorldSummary& summary) const;
  /// Checks a checkpoint that is read as a pattern, and throws `ParseError` if it is damaged.
  /// Before version 3, an intact file derived from a checkpoint kept its seal. So a mismatch in an
  /// old seal is only a warning, unless the file `looks_cut`.
  void check(const WorldSummary& summary, const std::string& file, const WarningHandler& on_warning,
             bool looks_cut = false) const;
};

/// A file derived from a checkpoint is not a checkpoint, and must not keep its seal.
Info without_seals(Info info);

}  // namespace lifelab
