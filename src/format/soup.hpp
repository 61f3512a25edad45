// Catagolue's soups. The bits of a name's SHA-256 are laid out in rows, and a `SoupSymmetry`
// adds their rotations and reflections.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/census.hpp>
#include <lifelab/error.hpp>
#include <lifelab/world.hpp>

namespace lifelab {

struct SoupSymmetry {
  /// Which of the hash's cells a soup starts from.
  enum class Part {
    all,
    upper,             ///< those on and above the diagonal
    upper_and_turned,  ///< those, and the image under `turn` of those on and below it
  };
  /// Maps (x, y) to (xx·x + xy·y + dx, yx·x + yy·y + dy).
  struct Map {
    int xx, xy, dx, yx, yy, dy;
  };

  std::string_view name;
  /// Each map in turn adds the image of all the cells so far. Unused entries are null.
  std::array<const Map*, 3> maps{};
  Part part = Part::all;
  const Map* turn = nullptr;
  SoupSize size{};

  /// With another size, unless that is the default. Throws `Error` if it cannot have that size.
  [[nodiscard]] SoupSymmetry resized(const SoupSize& other) const;

  /// The live cells of the soup with this name, in no order, and some more than once.
  [[nodiscard]] std::vector<Cell> cells(std::string_view soup) const;
  [[nodiscard]] World world(std::string_view soup) const;
  /// The rectangle in which its cells were drawn.
  [[nodiscard]] Window frame(std::string_view soup) const;
};

/// The first is C1, which is no symmetry.
std::span<const SoupSymmetry> all_symmetries();
/// Ignores case. Throws `Error`.
const SoupSymmetry& symmetry_named(std::string_view name);

inline std::string soup_name(std::string_view seed, std::uint64_t number) {
  return std::string{seed} + std::to_string(number);
}

/// Removes a symmetry and its slash from the front of a name such as `D8_1/k_example0` or
/// `D8_1-32x32/k_example0`. Without a slash, the symmetry is C1. Throws `Error` if what precedes
/// the slash is not a symmetry.
SoupSymmetry consume_symmetry(std::string_view& name);
/// The inverse of `consume_symmetry`.
std::string full_soup_name(std::string_view symmetry, const SoupSize& size, std::string_view name);
/// Throws `Error` unless the seed is UTF-8, as a census's JSON requires.
std::string checked_seed(std::string_view seed);

}  // namespace lifelab
