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
  /// In a census of soups, the numbers of the first few that make it.
  std::vector<std::uint64_t> samples{};

  friend bool operator==(const ObjectCount&, const ObjectCount&) = default;
};

/// Objects of one kind and direction that a growing pattern sends out or leaves behind.
struct Emission {
  std::string apgcode{};
  /// How far one moves in its own period: 1 and 1 for a glider that flies south-east.
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  std::uint64_t count = 0;  ///< in one period of what makes them
  std::string name{};       ///< empty if it has none

  friend bool operator==(const Emission&, const Emission&) = default;
};

/// What a pattern is. What does not apply to its kind is empty or zero.
struct Identity {
  enum class Kind { empty, still_life, oscillator, spaceship, settles, grows, unknown };
  enum class Growth {
    gun,        ///< stands still and sends out spaceships
    puffer,     ///< moves and leaves something behind
    rake,       ///< moves and sends out only spaceships
    linear,     ///< any other, such as a wickstretcher, or two puffers that fly apart
    quadratic,  ///< such as a breeder or a spacefiller
  };

  Kind kind = Kind::unknown;
  /// Of the pattern, of what stays behind when it settles, or of the gun or puffer in it.
  std::optional<std::int64_t> period{};
  /// How far a spaceship, a puffer or a rake moves in one period.
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  std::string speed{};  ///< such as `2c/5 orthogonal`
  /// The mean number of cells of an oscillator or spaceship that change in a generation.
  std::optional<double> heat{};
  std::string apgcode{};  ///< for linear growth, Catagolue's `yl` code
  std::string name{};

  /// For a pattern that settles: the generations until it does, and its population then.
  std::optional<BigInt> lifespan{};
  std::optional<BigInt> final_population{};
  /// The strict objects that it consists of or settles into, the commonest first.
  std::vector<ObjectCount> objects{};

  BigInt generations{};  ///< how many were looked at

  std::optional<Growth> growth{};
  /// All that linear growth adds in a period, the commonest first, if that is separate objects.
  std::vector<Emission> emits{};

  // The rest is for still lifes, oscillators and spaceships, unless they are very large.

  std::optional<BigInt> min_population{};
  std::optional<BigInt> max_population{};
  /// Of the least box that holds all phases. That of a spaceship moves along with it.
  std::optional<BigInt> width{};
  std::optional<BigInt> height{};
  std::string symmetry{};  ///< of each phase, as Catagolue names them: `C1`, `D2_+1`, `D8_4` …
  /// The generations until the shape is back, turned or mirrored if need be.
  std::optional<std::int64_t> mod{};
  /// The rules with the fewest and the most conditions under which it runs just the same: among
  /// those that only count neighbors, and among the isotropic ones.
  std::string min_rule{};
  std::string max_rule{};
  std::string min_isotropic_rule{};
  std::string max_isotropic_rule{};

  /// How many cells of an oscillator change, and how many are always on. Both together are active.
  std::optional<std::int64_t> rotor{};
  std::optional<std::int64_t> stator{};
  /// For each active cell: the rotor, the cells that have the whole period, and the heat.
  std::optional<double> volatility{};
  std::optional<double> strict_volatility{};
  std::optional<double> temperature{};
  /// How many active cells have each least period. That of the stator is 1.
  std::map<std::int64_t, std::int64_t> cell_periods{};
  /// The active cells, for `image` to draw with a legend. The stator has state 1, and the periods
  /// of the rotor, from the shortest, have the states from 2 up.
  std::optional<World> period_map{};

  /// Calls `visit(name, value)` for each statistic. JSON and Python use these names.
  void for_each_statistic(const auto& visit) const {
    visit("min_population", min_population);
    visit("max_population", max_population);
    visit("width", width);
    visit("height", height);
    visit("symmetry", symmetry);
    visit("mod", mod);
    visit("min_rule", min_rule);
    visit("max_rule", max_rule);
    visit("min_isotropic_rule", min_isotropic_rule);
    visit("max_isotropic_rule", max_isotropic_rule);
    visit("rotor", rotor);
    visit("stator", stator);
    visit("volatility", volatility);
    visit("strict_volatility", strict_volatility);
    visit("temperature", temperature);
    visit("cell_periods", cell_periods);
  }
};

/// Says what a pattern is, looking at most `limit` generations ahead. What the cells do not
/// confirm by then, or by a stop, is `unknown`.
Identity identify(const World& world, const BigInt& limit = default_limit,
                  const SimulationOptions& options = {}, const Control& control = {});

/// The apgcode of a still life, an oscillator or a spaceship, as it runs on the plane. This is much
/// quicker than `identify`. Throws `Error` unless its shape is back within `limit` generations.
/// `from_text` reads an apgcode.
std::string apgcode(const World& world, const BigInt& limit = 10'000);

/// `empty`, `still-life`, `oscillator`, `spaceship`, `settles`, `grows` or `unknown`.
std::string_view to_string(Identity::Kind kind);
/// `gun`, `puffer`, `rake`, `linear` or `quadratic`.
std::string_view to_string(Identity::Growth growth);
/// One line for a person, such as `glider: spaceship, period 4, c/4 diagonal, xq4_153`. A long
/// apgcode is cut short.
std::string to_string(const Identity& identity);

}  // namespace lifelab
