#include "world/tree/bands.hpp"

#include <algorithm>
#include <cassert>

#include <lifelab/error.hpp>

#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"
#include "world/window.hpp"

namespace lifelab {
namespace {

constexpr std::string_view remedy = "save it as macrocell (.mc), or choose a window";

void check_extent(const Window& bounds, int bits) {
  if (std::max(bounds.width, bounds.height) > power_of_two(bits)) {
    throw Error(fmt::format("the cells are more than 2^{} apart; {}", bits, remedy));
  }
}

}  // namespace

Bands::Bands(const Quadtree& tree) : root_(tree.root) {
  const auto bounds = tree.bounds();
  if (!bounds) return;
  check_extent(*bounds, max_extent_bits);
  const BigInt first_column = (bounds->x - tree.x) >> leaf_level;
  const BigInt first_row = (bounds->y - tree.y) >> leaf_level;
  origin_ = {tree.x + (first_column << leaf_level), tree.y + (first_row << leaf_level)};
  // Columns and rows are computed modulo 2^64. They overflow near the root of a huge tree, but the
  // leaves' values fit, so those are correct.
  const std::vector<Entry> top{{low_word(-first_column), root_.get()}};
  pending_.push_back({tree.level, low_word(-first_row), std::make_shared<std::vector<Entry>>(top)});
}

bool Bands::next() {
  while (!pending_.empty()) {
    band_ = std::move(pending_.back());
    pending_.pop_back();
    poll_control(band_.entries->size());
    if (band_.level == leaf_level) return true;
    const int half_level = band_.level - 1 - leaf_level;
    const std::uint64_t half = half_level < 64 ? std::uint64_t{1} << half_level : 0;
    for (const int south : {1, 0}) {
      auto entries = std::make_shared<std::vector<Entry>>();
      for (const auto& [column, node] : *band_.entries) {
        for (const int east : {0, 1}) {
          const NodePtr& quadrant = quadrants_of(node)[2 * south + east];
          if (quadrant) entries->push_back({column + east * half, quadrant.get()});
        }
      }
      if (!entries->empty())
        pending_.push_back({band_.level - 1, band_.row + south * half, entries});
    }
  }
  return false;
}

void for_each_row(const Quadtree& tree, const Window& area,
                  const std::function<void(std::uint64_t, std::span<const Word>)>& visit) {
  assert(!tree.root || encloses(area, *tree.bounds()));
  Bands bands{tree};
  const std::uint64_t x0 = low_word(bands.origin().dx - area.x);
  const std::uint64_t y0 = low_word(bands.origin().dy - area.y);
  // One word more at each end, where a leaf may stick out.
  std::vector<Word> row(as_size(area.width / 64 + 3));
  while (bands.next()) {
    for (int y = 0; y < leaf_size; ++y) {
      Word any = 0;
      for (const auto& [column, leaf] : bands.leaves()) {
        const Word cells = static_cast<const Leaf*>(leaf)->rows[y];
        const std::uint64_t position = 64 + x0 + column * leaf_size;
        any |= cells;
        if (x0 % 64 == 0) {
          row[position / 64] = cells;
        } else {
          set_bits_at(row, position, cells);
        }
      }
      if (any == 0) continue;
      visit(y0 + bands.row() * leaf_size + y, std::span{row}.subspan(1));
      std::ranges::fill(row, 0);
    }
  }
}

void check_listable(const Quadtree& tree) {
  if (tree.population() > limits::listed_cells) {
    throw Error(fmt::format("{} cells are too many to list (the limit is {}); {}",
                            abbreviate(tree.population().to_string()), limits::listed_cells,
                            remedy));
  }
  if (const auto bounds = tree.bounds()) check_extent(*bounds, 64);
}

void check_cells_fit(const Quadtree& tree) {
  check_listable(tree);
  const Window all_cells{-power_of_two(63), -power_of_two(63), power_of_two(64), power_of_two(64)};
  if (const auto bounds = tree.bounds(); bounds && !encloses(all_cells, *bounds)) {
    throw Error(fmt::format("some cells lie beyond 64-bit coordinates; {}", remedy));
  }
}

}  // namespace lifelab
