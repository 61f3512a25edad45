#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/stability.hpp>

namespace lifelab {

/// How often one kind of object was found.
struct ObjectCount {
  std::string apgcode{};
  std::string name{};  ///< empty if it has none
  std::uint64_t count = 0;
  /// In a census of soups, the numbers of the first few soups that produce it.
  std::vector<std::uint64_t> samples{};
  /// These are empty if the code does not tell, as that of an oversized object may not.
  std::optional<std::int64_t> period{};
  std::string speed{};                       ///< of a spaceship, such as `c/4 diagonal`
  std::optional<std::int64_t> population{};  ///< of its smallest phase

  /// The object with this code, with its name, period, speed and population, and a count of 0.
  static ObjectCount of(const std::string& apgcode, const Rule& rule);

  friend bool operator==(const ObjectCount&, const ObjectCount&) = default;
};

/// Objects of one kind and direction that a growing pattern emits or leaves behind.
struct Emission {
  std::string apgcode{};
  /// How far one moves in its own period: 1 and 1 for a glider that flies south-east.
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  std::uint64_t count = 0;  ///< per period of their source
  std::string name{};       ///< empty if it has none

  friend bool operator==(const Emission&, const Emission&) = default;
};

/// The statistics of a still life, an oscillator or a spaceship. Each is a member of `Identity`,
/// and has the same name in JSON and Python.
///
/// - Under B0 they count the cells that differ from the background. With more than two states, any
///   change of state counts.
/// - `symmetry` and `mod` use only the orientations that preserve the rule, or its neighborhood
///   under a multi-state rule file. A hexagonal rule gives only the group, from C1 to D12. Off the
///   plane, only a pattern with an apgcode has them.
/// - Two-state and Generations rules on the 3×3 block have minimum and maximum rules, with the same
///   neighborhood. The totalistic or the isotropic pair is empty if no such rule runs the pattern.
/// - Beyond 2^24 cells in all phases, or 2^23 changes in an oscillator, only the heat, populations
///   and box are given. Beyond 2^21 squares of 64×64 in all phases, none is.
#define LIFELAB_STATISTICS(X)                                                                    \
  X(min_population, std::optional<BigInt>)                                                       \
  X(max_population, std::optional<BigInt>)                                                       \
  /* The smallest box that holds all phases. A spaceship's box moves with it. */                 \
  X(width, std::optional<BigInt>)                                                                \
  X(height, std::optional<BigInt>)                                                               \
  X(symmetry, std::string) /* of each phase, by Catagolue's name: C1, D2_+1, D8_4 */             \
  /* The generations until the shape recurs in any orientation. */                               \
  X(mod, std::optional<std::int64_t>)                                                            \
  /* The rules with the fewest and the most conditions under which it runs the same. */          \
  X(min_rule, std::string)                                                                       \
  X(max_rule, std::string)                                                                       \
  X(min_isotropic_rule, std::string)                                                             \
  X(max_isotropic_rule, std::string)                                                             \
  /* The cells that change, and those that are always on. Together they are the active cells. */ \
  X(rotor, std::optional<std::int64_t>)                                                          \
  X(stator, std::optional<std::int64_t>)                                                         \
  /* Divided by the active cells: the rotor, the cells with the full period, and the heat. */    \
  X(volatility, std::optional<double>)                                                           \
  X(strict_volatility, std::optional<double>)                                                    \
  X(temperature, std::optional<double>)                                                          \
  /* The number of active cells with each minimal period. The stator's period is 1. */           \
  X(cell_periods, std::map<std::int64_t, std::int64_t>)

/// What a pattern is. Members that do not apply to its kind are empty or zero.
struct Identity {
  enum class Kind { empty, still_life, oscillator, spaceship, settles, grows, unknown };
  enum class Growth {
    gun,        ///< stands still and emits spaceships
    puffer,     ///< moves and leaves something behind
    rake,       ///< moves and emits only spaceships
    linear,     ///< any other, such as a wickstretcher, or two puffers that fly apart
    quadratic,  ///< such as a breeder or a spacefiller
  };

  Kind kind = Kind::unknown;
  /// Of the pattern, of what stays behind when it settles, or of the gun or puffer in it.
  /// Several guns or puffers, or both ends of a wick, give their common period. Separate
  /// oscillators beside them do not count.
  std::optional<std::int64_t> period{};
  /// How far a spaceship, a puffer or a rake moves in one period. For other linear growth, how far
  /// its moving end does, if the other end is stationary.
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  std::string speed{};  ///< such as `2c/5 orthogonal`
  /// The mean number of cells of an oscillator or spaceship that change in a generation.
  std::optional<double> heat{};
  /// For linear growth, Catagolue's `yl` code. An object with over 2^20 cells in all its phases, or
  /// bounds of over 2^22 cells, has only `ov_s…`, `ov_p…` or `ov_q…`, and is not split up.
  std::string apgcode{};
  std::string name{};

  /// For a pattern that settles: the generations that takes, and the population afterward.
  std::optional<BigInt> lifespan{};
  std::optional<BigInt> final_population{};
  /// The strict objects that it consists of or settles into, the commonest first. Cells that
  /// depend on an edge of the grid, or cross a twisted or shifted one, count as `edge-bound`.
  std::vector<ObjectCount> objects{};

  BigInt generations{};  ///< how many were examined

  std::optional<Growth> growth{};
  /// The objects that linear growth adds in a period, commonest first. Empty if they are joined.
  std::vector<Emission> emits{};

#define LIFELAB_MEMBER(name, ...) __VA_ARGS__ name{};
  LIFELAB_STATISTICS(LIFELAB_MEMBER)
#undef LIFELAB_MEMBER
  /// The active cells, for `image` to draw with a legend. The stator has state 1, and the periods
  /// of the rotor, from the shortest, have the states from 2 up.
  std::optional<World> period_map{};

  /// Calls `visit(name, value)` for each statistic.
  void for_each_statistic(const auto& visit) const {
#define LIFELAB_VISIT(name, ...) visit(#name, name);
    LIFELAB_STATISTICS(LIFELAB_VISIT)
#undef LIFELAB_VISIT
  }
};
#undef LIFELAB_STATISTICS

/// Identifies a pattern, running it for at most `limit` generations. The kind is `unknown` if
/// nothing is confirmed by then, or before a stop. A stop after growth is confirmed leaves only the
/// kind and the period.
///
/// Under a rule with more states or a range r above 1, on an infinite grid, it also gives up once
/// the population has doubled and gained a further 200,000 cells, or 32r² if that is more.
Identity identify(const World& world, const BigInt& limit = default_limit,
                  const SimulationOptions& options = {}, const Control& control = {});

/// The apgcode of a still life, an oscillator or a spaceship, as it runs on the plane. This is much
/// quicker than `identify`. Throws `Error` unless its shape recurs within `limit` generations.
/// `from_text` reads an apgcode.
std::string apgcode(const World& world, const BigInt& limit = 10'000);

/// `empty`, `still-life`, `oscillator`, `spaceship`, `settles`, `grows` or `unknown`.
std::string_view to_string(Identity::Kind kind);
/// `gun`, `puffer`, `rake`, `linear` or `quadratic`.
std::string_view to_string(Identity::Growth growth);
/// A one-line summary, such as `glider: spaceship, period 4, c/4 diagonal, xq4_153`. A long
/// apgcode is truncated.
std::string to_string(const Identity& identity);

struct Fact {
  std::string label;
  std::string value;
};
/// Everything except the kind, the name and the objects, as human-readable rows.
std::vector<Fact> facts_of(const Identity& identity);

}  // namespace lifelab
