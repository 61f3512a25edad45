#include <algorithm>

#include <lifelab/error.hpp>

#include "support/big_math.hpp"
#include "support/stack.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

/// Which of the window's two edges on one axis run through a node.
struct Cuts {
  bool first = true;
  bool last = true;

  [[nodiscard]] unsigned index() const { return (first ? 1 : 0) + (last ? 2 : 0); }
};

/// The first and last line of the window on one axis, counted from the root's corner.
struct LineRange {
  Bits first;
  Bits last;

  /// The cuts through one half of a node of `level`, or nothing if that half is outside.
  [[nodiscard]] std::optional<Cuts> descend(Cuts cuts, int level, unsigned half) const {
    if (cuts.first && half < first[level - 1]) return std::nullopt;
    if (cuts.last && half > last[level - 1]) return std::nullopt;
    return Cuts{cuts.first && half == first[level - 1], cuts.last && half == last[level - 1]};
  }

  /// The lines of a leaf that are inside.
  [[nodiscard]] Word lines(Cuts cuts) const {
    return low_bits(cuts.last ? last.lowest(leaf_level) + 1 : leaf_size) &
           ~low_bits(cuts.first ? first.lowest(leaf_level) : 0);
  }
};

/// An edge runs through all the nodes of a level at the same offset, so the result depends only on
/// the node and its cuts, not on its position.
struct Cropper {
  LineRange columns;
  LineRange rows;
  std::array<Memo<1>, 16> memos{};

  NodePtr crop(const NodePtr& node, int level, Cuts x, Cuts y) {
    const unsigned cuts = 4 * y.index() + x.index();
    if (!node || cuts == 0) return node;
    return memos[cuts].recall({node.get()}, [&] {
      return level == leaf_level ? crop_leaf(rows_of(node.get()), x, y)
                                 : crop_branch(quadrants_of(node.get()), level, x, y);
    });
  }

  [[nodiscard]] NodePtr crop_leaf(Bitmap cells, Cuts x, Cuts y) const {
    const Word kept_columns = columns.lines(x);
    const Word kept_rows = rows.lines(y);
    for (int row = 0; row < leaf_size; ++row) {
      cells[row] &= (kept_rows >> row & 1) != 0 ? kept_columns : 0;
    }
    return make_leaf(cells);
  }

  NodePtr crop_branch(const Quadrants& whole, int level, Cuts x, Cuts y) {
    Quadrants kept;
    for (unsigned i = 0; i < 4; ++i) {
      const auto inner_x = columns.descend(x, level, i % 2);
      const auto inner_y = rows.descend(y, level, i / 2);
      if (inner_x && inner_y) kept[i] = crop(whole[i], level - 1, *inner_x, *inner_y);
    }
    return make_branch(std::move(kept));
  }
};

std::optional<LineRange> lines_within(const BigInt& start, const BigInt& length, int level) {
  const BigInt first = std::max(start, BigInt{});
  const BigInt last = std::min(start + length, power_of_two(level)) - 1;
  if (first > last) return std::nullopt;
  return LineRange{{first, level}, {last, level}};
}

}  // namespace

void check_window(const Window& window) {
  if (window.width < 0 || window.height < 0) {
    throw Error(fmt::format("a window cannot be {}x{} cells", window.width, window.height));
  }
}

Quadtree crop(const Quadtree& tree, const Window& window) {
  check_window(window);
  const auto columns = lines_within(window.x - tree.x, window.width, tree.level);
  const auto rows = lines_within(window.y - tree.y, window.height, tree.level);
  if (!columns || !rows) return {};
  Cropper cropper{*columns, *rows};
  const NodePtr root =
      with_stack_for(tree.level, [&] { return cropper.crop(tree.root, tree.level, {}, {}); });
  return Quadtree{root, tree.level, tree.x, tree.y}.trimmed();
}

}  // namespace lifelab
