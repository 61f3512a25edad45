#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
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

/// What a pattern is. What does not apply to its kind is empty or zero.
struct Identity {
  enum class Kind { empty, still_life, oscillator, spaceship, settles, grows, unknown };

  Kind kind = Kind::unknown;
  /// Of the pattern, of what stays behind when it settles, or of the gun or puffer in it.
  std::optional<std::int64_t> period{};
  /// How far a spaceship moves in one period.
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  std::string speed{};  ///< such as `2c/5 orthogonal`
  /// The mean number of cells of an oscillator or spaceship that change in a generation.
  std::optional<double> heat{};
  std::string apgcode{};
  std::string name{};

  /// For a pattern that settles: the generations until it does, and its population then.
  std::optional<BigInt> lifespan{};
  std::optional<BigInt> final_population{};
  /// The strict objects that it consists of or settles into, the commonest first.
  std::vector<ObjectCount> objects{};

  BigInt generations{};  ///< how many were looked at
};

/// Says what a pattern is, looking at most `limit` generations ahead. What the cells do not
/// bear out by then is `unknown`.
Identity identify(const World& world, const BigInt& limit = default_limit,
                  const SimulationOptions& options = {}, const std::stop_token& stop = {},
                  const ProgressHandler& on_progress = {});

/// The apgcode of a still life, an oscillator or a spaceship, as it runs on the plane. This is much
/// quicker than `identify`. Throws `Error` unless its shape is back within `limit` generations.
/// `from_text` reads an apgcode.
std::string apgcode(const World& world, const BigInt& limit = 10'000);

/// `empty`, `still-life`, `oscillator`, `spaceship`, `settles`, `grows` or `unknown`.
std::string_view to_string(Identity::Kind kind);
/// One line for a person, such as `glider: spaceship, period 4, c/4 diagonal, xq4_153`.
std::string to_string(const Identity& identity);

}  // namespace lifelab
