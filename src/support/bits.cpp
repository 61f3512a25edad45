#include "support/bits.hpp"

#include <bit>

#include "support/platform/compiler.hpp"

namespace lifelab {
namespace {

/// A mask of the lower half of every group of 2 * `Width` bits.
template <int Width>
constexpr Word lower_halves = ~Word{0} / ((Word{1} << Width) + 1);

template <int Width>
Word swap_groups(Word word) {
  return (word & lower_halves<Width>) << Width | (word >> Width & lower_halves<Width>);
}

/// Swaps the top-right and bottom-left quarter of every square 2 * `Width` cells wide.
template <int Width>
void swap_corners(Bitmap& bitmap) {
  for (int top = 0; top < 64; top += 2 * Width) {
    for (int y = top; y < top + Width; ++y) {
      const Word unequal = (bitmap[y] >> Width ^ bitmap[y + Width]) & lower_halves<Width>;
      bitmap[y] ^= unequal << Width;
      bitmap[y + Width] ^= unequal;
    }
  }
}

LIFELAB_USES_POPCNT std::uint64_t count_by_instruction(std::span<const Word> words) {
  std::uint64_t count = 0;
  LIFELAB_UNROLL(4)
  for (const Word word : words) count += std::popcount(word);
  return count;
}

}  // namespace

std::uint64_t count_bits(std::span<const Word> words) {
  if (has_popcnt()) return count_by_instruction(words);
  // Shifts and adds vectorise.
  std::uint64_t count = 0;
  for (Word word : words) {
    word -= word >> 1 & lower_halves<1>;
    word = (word & lower_halves<2>)+(word >> 2 & lower_halves<2>);
    word = (word + (word >> 4)) & lower_halves<4>;
    word += word >> 8;
    word += word >> 16;
    count += (word + (word >> 32)) & 127;
  }
  return count;
}

Word any_bits(std::span<const Word> words) {
  Word any = 0;
  for (const Word word : words) any |= word;
  return any;
}

Word reversed(Word word) {
  return swap_groups<1>(swap_groups<2>(swap_groups<4>(reversed_bytes(word))));
}

void transpose(Bitmap& bitmap) {
  swap_corners<32>(bitmap);
  swap_corners<16>(bitmap);
  swap_corners<8>(bitmap);
  swap_corners<4>(bitmap);
  swap_corners<2>(bitmap);
  swap_corners<1>(bitmap);
}

}  // namespace lifelab
