#pragma once

#include <functional>
#include <vector>

#include "analysis/find/needle.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {

/// A square of a world with the eight around it. Positions are relative to the square's top-left.
struct Surroundings {
  /// The square's original cells, excluding copies from across a joined edge.
  const Node* own = nullptr;
  /// For each plane of a `StateTree`, the nine squares in reading order.
  std::vector<const Node*> nodes{};

  /// The surroundings of one quadrant of the square.
  [[nodiscard]] Surroundings quadrant(unsigned i) const;

  friend bool operator==(const Surroundings&, const Surroundings&) = default;

  struct Hash {
    std::size_t operator()(const Surroundings& around) const;
  };
};

/// Compares the forms of a needle with the cells of a square. An occurrence belongs to the square
/// that holds its *anchor*, which is its first cell in reading order.
class Matcher {
 public:
  /// A form, and the top-left of its bounds.
  struct Hit {
    Cell place;
    const Form* form;
  };

  /// The needle must outlive the matcher. Forms that do not fit on the grid are skipped.
  Matcher(const Needle& needle, const World& world);

  /// How far from its anchor a cell can affect an occurrence.
  [[nodiscard]] const Cell& reach() const { return reach_; }
  /// The level of the squares that it takes, which is large enough for that reach.
  [[nodiscard]] int level() const { return level_; }
  /// Calls `check` for each leaf, which may throw to end the work.
  [[nodiscard]] std::vector<Hit> hits_in(const Surroundings& around,
                                         const std::function<void()>& check) const;

 private:
  /// A form's required pattern in the 8×8 cells around its anchor, one bit per cell.
  struct Filter {
    Word mask;
    Word cells;
    const Form* form;
  };

  /// The 64 cells of one plane from `from` to the right.
  [[nodiscard]] Word row_at(const Surroundings& around, const Cell& from,
                            std::size_t plane = 0) const;
  [[nodiscard]] int state_at(const Surroundings& around, const Cell& cell) const;
  [[nodiscard]] bool occurs(const Hit& hit, const Surroundings& around) const;
  void add_hits(const Surroundings& around, const Cell& anchor, std::vector<Hit>& hits) const;

  Stepper stepper_;
  bool is_odd_;
  int margin_;  // the border in which other cells can invalidate an occurrence
  std::vector<Filter> filters_;
  Cell reach_;
  int level_ = leaf_level;
};

}  // namespace lifelab
