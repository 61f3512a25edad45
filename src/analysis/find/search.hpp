// Pattern search. A `Needle` is a pattern in all its `Form`s, and a `Matcher` finds those in one
// square of a world. A `Search` does so for each distinct square, and stores the results in a tree
// with the same sharing as the world's. So it can count far more matches than it could list.
#pragma once

#include <functional>
#include <vector>

#include "analysis/context.hpp"
#include "analysis/objects/cells.hpp"
#include "analysis/objects/shapes.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {

/// One phase of a needle in one pose.
struct Form {
  World shape;  ///< at the origin
  Cells cells;
  Cell size;
  std::int64_t phase;
  Pose pose;
};

/// What to look for in a world.
struct Needle {
  /// All distinct. Among duplicates, the first pose and then the first phase is kept.
  std::vector<Form> forms;
  std::int64_t phases;

  /// Throws `Error` if the pattern is empty or too large.
  static Needle of(const World& pattern, const World& world, const AnalysisContext& context);
};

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
    std::size_t operator()(const Surroundings& around) const { return NodeKeyHash{}(around.nodes); }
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
