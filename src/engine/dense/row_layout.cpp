#include "engine/dense/row_layout.hpp"

#include <algorithm>

namespace lifelab {

RowLayout::RowLayout(std::int64_t width, std::int64_t vectors, int lanes)
    : width_(width), vectors_(vectors), lanes_(lanes), order_(words()), inside_(words()) {
  for (std::int64_t x = 0; x < words(); ++x) {
    order_[x] = x % vectors * lanes + x / vectors;
    inside_[order_[x]] = low_bits(bit_of(width - x + words() - 1));
  }
}

// In a row of n words, word i holds cells i, i + n, i + 2n and so on. Transposing the squares turns
// each column of 64 cells into a word. Stacking every n-th of those words and transposing again
// gives word i of all 64 rows.
void RowLayout::interleave(std::span<Bitmap> squares, std::span<Word* const> rows) const {
  for (Bitmap& square : squares) transpose(square);
  for (std::size_t i = 0; i < squares.size(); ++i) {
    Bitmap stack;
    for (std::size_t bit = 0, x = i; bit < 64; ++bit, x += squares.size())
      stack[bit] = squares[x / 64][x % 64];
    transpose(stack);
    for (std::size_t y = 0, word = order_[i]; y < rows.size(); ++y) rows[y][word] = stack[y];
  }
}

void RowLayout::deinterleave(std::span<Word* const> rows, std::span<Bitmap> squares) const {
  for (std::size_t i = 0; i < squares.size(); ++i) {
    Bitmap stack{};
    const Word inside = inside_[order_[i]];
    for (std::size_t y = 0, word = order_[i]; y < rows.size(); ++y)
      stack[y] = rows[y][word] & inside;
    transpose(stack);
    for (std::size_t bit = 0, x = i; bit < 64; ++bit, x += squares.size())
      squares[x / 64][x % 64] = stack[bit];
  }
  for (Bitmap& square : squares) transpose(square);
}

std::vector<BitMove> RowLayout::ghost_columns(int depth) const {
  std::vector<BitMove> moves;
  if (slack() == 0) return moves;
  const auto copy = [&](std::int64_t from, std::int64_t to) {
    const BitMove move{word_of(from), word_of(to), bit_of(to) - bit_of(from),
                       Word{1} << bit_of(to)};
    const auto same = std::ranges::find_if(moves, [&](const BitMove& other) {
      return other.from == move.from && other.to == move.to && other.rotation == move.rotation;
    });
    if (same == moves.end()) {
      moves.push_back(move);
    } else {
      same->mask |= move.mask;
    }
  };
  for (int i = 0; i < depth; ++i) {
    copy(i % width_, width_ + i);
    copy(width_ - 1 - i % width_, 64 * words() - 1 - i);
  }
  return moves;
}

}  // namespace lifelab
