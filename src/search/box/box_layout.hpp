// The search in a box, after Dean Hickerson's lifesrc. A `BoxLayout` states the problem: a variable
// for each cell in each phase, a constraint for each 3×3 block and its successor, and comparisons
// of the pattern with its own images. `BoxCells` holds a partial assignment and draws its
// consequences. The explorer in box_explorer.cpp guesses and backtracks, and box_space.cpp turns a
// query into layouts.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <lifelab/search.hpp>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// The square's orientations by number: 4 swaps x and y, and then 1 negates x and 2 negates y.
constexpr Orientation square_orientation(int number) {
  const int x = (number & 1) != 0 ? -1 : 1;
  const int y = (number & 2) != 0 ? -1 : 1;
  return (number & 4) != 0 ? Orientation{{0, y}, {x, 0}} : Orientation{{x, 0}, {0, y}};
}

/// A box, and the symmetry of its patterns about its centre.
struct SymmetricBox {
  int width = 0;
  int height = 0;
  unsigned group = 1;  ///< a bit for each `square_orientation`

  [[nodiscard]] bool has(int orientation) const { return (group >> orientation & 1) != 0; }
  friend bool operator==(const SymmetricBox&, const SymmetricBox&) = default;
};

struct BoxLayout {
  /// A variable's value, and its digit in a descriptor.
  enum Value : std::uint8_t { unknown, dead, live };
  /// A constraint's slots are the bits of a block, and then the centre's next state. Its descriptor
  /// has a ternary digit for each, and a last one that is 1 when the background has blinked.
  static constexpr int slot_count = 10;
  static constexpr std::uint32_t descriptor_count = 59'049;

  /// Assigning a variable adds `weight` times its value to the constraint's descriptor.
  struct Use {
    std::uint32_t constraint;
    std::uint32_t weight;
  };
  /// A rotated, reflected or shifted pattern.
  struct Image {
    /// Each of its variables is this one of the original.
    std::vector<int> source;
    /// The first variable that a comparison still reads once its cursor is here.
    std::vector<int> first_read;
  };
  /// Compares the pattern with an image, in the order of the variables.
  struct Comparison {
    int cursor = 0;  ///< they agree before this variable
    std::uint8_t image = 0;
    std::uint8_t delay = 0;  ///< the image is taken this many generations later
    /// The pattern must be the live one where they first differ, which breaks a symmetry.
    bool must_lead = false;
    /// They must differ, which rules out a lower period or an empty edge.
    bool must_differ = false;
  };

  /// The query's own box and symmetry are ignored.
  BoxLayout(const OscillatorQuery& query, const SymmetricBox& box, const Rule& rule);

  [[nodiscard]] const std::vector<Cell>& cells_of(int variable) const {
    return orbits[places[variable]];
  }

  int period;
  /// The number of variables, which are in the order of the search. One more is the outside.
  int size = 0;
  /// For each cell of the box in reading order, all that the symmetry ties to it.
  std::vector<std::vector<Cell>> orbits;
  /// For each variable, its phase and one of its cells.
  std::vector<std::uint8_t> phases;
  std::vector<std::uint16_t> places;
  /// For each variable. Spare uses have a weight of 0.
  std::vector<std::array<Use, slot_count>> uses;
  /// For each variable, the first that shares a constraint with it or with a later one.
  std::vector<int> frontiers;
  /// For each constraint, its variables, and its descriptor while they are all unknown.
  std::vector<std::array<int, slot_count>> slots;
  std::vector<std::uint32_t> descriptors;
  std::vector<Image> images;
  std::vector<Comparison> comparisons;
  /// Reflections and rotations are compared only until the search reaches this variable. They
  /// read the whole box, so no subtree can be cached before then.
  int reflections_end = 0;
};

}  // namespace lifelab
