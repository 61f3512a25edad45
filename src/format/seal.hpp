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

/// What a seal needs to know of a generation. It leaves out the cells, because under MPI no one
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

  /// The seal in the last comment, if that is one.
  static std::optional<Seal> in(const Info& info);
  [[nodiscard]] std::string to_comment() const;
  [[nodiscard]] bool matches(const WorldSummary& summary) const;
  /// For a checkpoint that is read as a pattern. Throws `ParseError` if it is damaged. Before
  /// version 3, a whole file that was made from a checkpoint kept its seal. So an old seal that
  /// does not match is only a warning, unless the cells give cause to think that the file
  /// `looks_cut`.
  void check(const WorldSummary& summary, const std::string& file, const WarningHandler& on_warning,
             bool looks_cut = false) const;
};

/// A file that is made from a checkpoint is no checkpoint, and must not keep its seal.
Info without_seals(Info info);

}  // namespace lifelab
