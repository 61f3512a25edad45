#include "world/tree/state_leaves.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "world/tree/bands.hpp"

namespace lifelab {

static_assert(std::endian::native == std::endian::little, "bytes are copied into words");

StateLeaf StateLeaf::of(const StateBytes& states) {
  StateLeaf leaf;
  for (std::size_t first = 0; first < states.size(); first += 8) {
    Word eight = 0;
    std::memcpy(&eight, &states[first], sizeof eight);
    const auto put = [&](std::size_t plane, Word bytes) {
      leaf.planes[plane][first / leaf_size] |= bits_of_bytes(bytes) << first % leaf_size;
    };
    const Word occupied = nonzero_bytes(eight);
    put(0, occupied);
    Word digits = eight - occupied;
    for (std::size_t plane = 1; digits != 0; ++plane, digits = (digits & ~lowest_bits) >> 1)
      put(plane, digits);
  }
  return leaf;
}

StateBytes StateLeaf::bytes() const {
  std::array<Word, sizeof(StateBytes) / sizeof(Word)> eights{};
  for (std::size_t plane = 0; plane < most_planes; ++plane) {
    const std::size_t digit = plane == 0 ? 0 : plane - 1;
    for (std::size_t y = 0; y < leaf_size; ++y) {
      std::size_t place = 8 * y;
      for (Word rest = planes[plane][y]; rest != 0; rest >>= 8)
        eights[place++] += bytes_of_bits(rest) << digit;
    }
  }
  return std::bit_cast<StateBytes>(eights);
}

StateNodes state_nodes_at(const StateTree& tree, const BigInt& x, const BigInt& y, int level) {
  StateNodes nodes{square_at(tree.occupied, x, y, level)};
  for (std::size_t i = 0; i < tree.digits.size(); ++i)
    nodes[1 + i] = square_at(tree.digits[i], x, y, level);
  return nodes;
}

StateSquare StateSquare::of(const StateNodes& owners) {
  StateSquare square;
  std::ranges::transform(owners, square.nodes.begin(),
                         [](const NodePtr& node) { return node.get(); });
  return square;
}

StateSquare StateSquare::quadrant(unsigned i) const {
  StateSquare part;
  std::ranges::transform(nodes, part.nodes.begin(),
                         [i](const Node* node) { return quadrants_of(node)[i].get(); });
  return part;
}

StateLeaf StateSquare::leaf() const {
  StateLeaf cells;
  std::ranges::transform(nodes, cells.planes.begin(), rows_of);
  return cells;
}

void for_each_leaf(
    const StateTree& tree, const Offset& origin,
    const std::function<void(std::uint64_t, std::uint64_t, const StateLeaf&)>& visit) {
  const auto bounds = tree.occupied.bounds();
  if (!bounds) return;
  const BigInt first_column = (bounds->x - origin.dx) >> leaf_level;
  const BigInt first_row = (bounds->y - origin.dy) >> leaf_level;
  const BigInt x = origin.dx + (first_column << leaf_level);
  const BigInt y = origin.dy + (first_row << leaf_level);
  const int level =
      level_for({x, y, bounds->x + bounds->width - x, bounds->y + bounds->height - y});
  const StateNodes root = state_nodes_at(tree, x, y, level);
  for (Bands bands{{root[0], level, x, y}}; bands.next();) {
    for (const Bands::Entry& entry : bands.leaves()) {
      StateSquare square = StateSquare::of(root);
      for (int bit = level - leaf_level - 1; bit >= 0; --bit)
        square = square.quadrant(2 * (bands.row() >> bit & 1) + (entry.column >> bit & 1));
      visit(low_word(first_column) + entry.column, low_word(first_row) + bands.row(),
            square.leaf());
    }
  }
}

void for_each_state_run(
    const StateTree& tree, const Offset& origin,
    const std::function<void(std::uint64_t, std::uint64_t, std::uint64_t, int)>& visit) {
  std::vector<std::pair<std::uint64_t, StateBytes>> band;  // with the x of each leaf
  std::uint64_t top = 0;
  const auto finish_band = [&] {
    for (std::uint64_t y = 0; y < leaf_size; ++y) {
      std::uint64_t start = 0;
      std::uint64_t end = 0;
      int state = 0;
      for (const auto& [left, states] : band) {
        for (std::uint64_t x = 0; x < leaf_size; ++x) {
          const int next = states[y * leaf_size + x];
          if (next == 0) continue;
          if (next != state || left + x != end) {
            if (state != 0) visit(start, top + y, end - start, state);
            start = left + x;
            state = next;
          }
          end = left + x + 1;
        }
      }
      if (state != 0) visit(start, top + y, end - start, state);
    }
    band.clear();
  };
  for_each_leaf(tree, origin, [&](std::uint64_t column, std::uint64_t row, const StateLeaf& leaf) {
    if (row * leaf_size != top) finish_band();
    top = row * leaf_size;
    band.emplace_back(column * leaf_size, leaf.bytes());
  });
  finish_band();
}

void StateTreeBuilder::add(const Cell& cell, int state) {
  if (state == 0) return;
  planes[0].add(cell);
  for (std::size_t i = 0; (state - 1) >> i != 0; ++i) {
    if (((state - 1) >> i & 1) != 0) planes[1 + i].add(cell);
  }
}

void StateTreeBuilder::add_leaf(std::int64_t column, std::int64_t row, const StateLeaf& leaf) {
  for (std::size_t i = 0; i < most_planes; ++i) {
    if (any_bits(leaf.planes[i]) != 0) planes[i].leaf(column, row) = leaf.planes[i];
  }
}

StateTree StateTreeBuilder::finish() {
  StateTree tree{planes[0].finish()};
  for (std::size_t i = 1; i < most_planes; ++i) tree.digits.push_back(planes[i].finish());
  tree.drop_empty_digits();
  return tree;
}

}  // namespace lifelab
