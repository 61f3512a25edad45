// Rows of cells as bits. Everywhere in lifelab, bit 0 of a word is its leftmost cell.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

namespace lifelab {

using Word = std::uint64_t;
/// 64 rows of 64 cells.
using Bitmap = std::array<Word, 64>;

/// A word with its lowest `count` bits set, for `count` from 0 to 64.
constexpr Word low_bits(int count) {
  assert(count >= 0);
  return count < 64 ? (Word{1} << count) - 1 : ~Word{0};
}

/// SplitMix64: consecutive inputs give unrelated outputs.
constexpr Word mix(Word z) {
  z += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

/// Division that rounds down, for a positive divisor.
template <typename Integer>
constexpr Integer floor_div(Integer value, Integer divisor) {
  assert(divisor > 0);
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// The 64 bits of `row` from bit `position` on. The row needs a spare word at its end.
inline Word bits_at(std::span<const Word> row, std::uint64_t position) {
  assert(position / 64 + 1 < row.size());
  const std::uint64_t shift = position % 64;
  return row[position / 64] >> shift | row[position / 64 + 1] << 1 << (63 - shift);
}

/// Sets `bits` in `row` from bit `position` on. The row needs a spare word at its end.
inline void set_bits_at(std::span<Word> row, std::uint64_t position, Word bits) {
  assert(position / 64 + 1 < row.size());
  const std::uint64_t shift = position % 64;
  row[position / 64] |= bits << shift;
  row[position / 64 + 1] |= bits >> 1 >> (63 - shift);
}

/// A 1 in each byte.
inline constexpr Word lowest_bits = 0x0101'0101'0101'0101;

/// Turns each byte that is not 0 into 1. The sum sets the top bit of such a byte.
constexpr Word nonzero_bytes(Word bytes) {
  return (((bytes & 0x7F * lowest_bits) + 0x7F * lowest_bits) | bytes) >> 7 & lowest_bits;
}

/// The lowest bits of eight bytes, packed into one byte.
constexpr Word bits_of_bytes(Word bytes) {
  return (bytes & lowest_bits) * 0x0102'0408'1020'4080 >> 56;
}

/// Expands the lowest eight bits into eight bytes: byte n gets bit n.
constexpr Word bytes_of_bits(Word bits) {
  return nonzero_bytes((bits & 0xFF) * lowest_bits & 0x8040'2010'0804'0201);
}

std::uint64_t count_bits(std::span<const Word> words);
/// The OR of all the words.
Word any_bits(std::span<const Word> words);
Word reversed(Word word);
/// Swaps rows and columns.
void transpose(Bitmap& bitmap);

}  // namespace lifelab
