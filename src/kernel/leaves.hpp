// HashLife's base case: four leaves make a square, whose centre is a leaf again.
#pragma once

#include <bit>

#include "kernel/kernel.hpp"
#include "kernel/square.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::LIFELAB_BUILD {

#if LIFELAB_LANES >= 4

using HalfRows = VectorOf<LeafRow, lanes / 2>;
using WholeRows = VectorOf<LeafRow, lanes>;

inline HalfRows half_rows(const LeafCells& leaf, int vector) {
  HalfRows rows;
  std::memcpy(&rows, &leaf.rows[vector * lanes / 2], sizeof rows);
  return rows;
}

template <int... Lane>
Vector stacked(HalfRows upper, HalfRows lower, std::integer_sequence<int, Lane...> /*all*/) {
  return converted<Vector>(shuffled<Lane...>(upper, lower));
}

template <int... Lane>
HalfRows middle_of(Vector rows, std::integer_sequence<int, Lane...> /*half*/) {
  const WholeRows narrow = converted<WholeRows>(rows >> 16);
  return shuffled<(lanes / 4 + Lane)...>(narrow, narrow);
}

inline Square<64> square_of(const LeafQuadrants& leaves) {
  constexpr std::make_integer_sequence<int, lanes> all;
  Square<64> square;
  LIFELAB_UNROLL(16)
  for (int i = 0; i < Square<64>::vectors; ++i) {
    square.rows[i] = stacked(half_rows(*leaves[0], i), half_rows(*leaves[2], i), all) |
                     stacked(half_rows(*leaves[1], i), half_rows(*leaves[3], i), all) << 32;
  }
  return square;
}

inline void take_centre(const Square<64>& square, LeafCells& centre) {
  LIFELAB_UNROLL(16)
  for (int i = 0; i < Square<64>::vectors; ++i) {
    const HalfRows rows = middle_of(square.rows[i], std::make_integer_sequence<int, lanes / 2>{});
    std::memcpy(&centre.rows[i * lanes / 2], &rows, sizeof rows);
  }
}

#else

inline Square<64> square_of(const LeafQuadrants& leaves) {
  Bitmap words;
  for (int y = 0; y < 64; ++y) {
    const int west_leaf = y / 32 * 2;
    words[slot_of_row(y, 64, lanes)] =
        leaves[west_leaf]->rows[y % 32] | Word{leaves[west_leaf + 1]->rows[y % 32]} << 32;
  }
  return std::bit_cast<Square<64> >(words);
}

inline void take_centre(const Square<64>& square, LeafCells& centre) {
  const auto words = std::bit_cast<Bitmap>(square);
  for (int y = 0; y < 32; ++y)
    centre.rows[y] = static_cast<LeafRow>(words[slot_of_row(y + 16, 64, lanes)] >> 16);
}

#endif

}  // namespace lifelab::LIFELAB_BUILD
