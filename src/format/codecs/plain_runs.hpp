// The fast path of the RLE reader. Nearly all of a soup's RLE is "plain" runs: `b` or `o`, alone or
// after a count from 2 to 9. A loop over them is slow, because the processor cannot predict whether
// a digit or a letter comes next. So eight characters are loaded as the eight bytes of one word,
// and each line of arithmetic below works on all eight at once, without a branch.
//
// For `3ob2o$..`, with the first character in the lowest byte:
//
//   character   3  o  b  2  o  $  .  .
//   letters     0  1  1  0  1            1 under a `b` or an `o`
//   live        0  1  0  0  1            1 under an `o`
//   excess      1  0  0  0  0            the count less 2; not from 0 to 7 under the `$`
//   lengths     0  3  1  0  2  0  0  0   each run's length, under its letter
//   starts      0  0  3  4  4            the sum of the lengths before
//
// The result is 5 characters, a length of 6, and the cells `OOO.OO`. `RunDecoder` takes the `$`.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "support/bits.hpp"

namespace lifelab {

class PlainRuns {
 public:
  /// Decodes the complete plain runs in the first eight characters.
  explicit PlainRuns(std::string_view text) {
    const Word chars = first_eight(text);
    // In ASCII, bit 6 is set in letters and clear in digits, and bit 0 is set in `o` but not in
    // `b`.
    const Word letters = chars >> 6 & each;
    const Word digits = letters ^ each;
    const Word live = chars & letters;
    // Subtract the `2`, `b` or `o` that each byte should be. A plain letter leaves 0, and a plain
    // count 0 to 7. Anything else is invalid, as are two digits in a row.
    const Word excess = chars - ('2' * each + ('b' - '2') * letters + ('o' - 'b') * live);
    const Word invalid = (excess & (0xF8 * each | 7 * letters)) | (digits & digits << 8);
    // A letter is one cell, and a count adds the rest to the byte after it.
    Word lengths = ((excess + digits) << 8) + letters;
    characters_ = 8 - (digits >> 56);  // a count in the last byte waits for its letter
    if (invalid != 0) {
      // Keep only the runs whose letters come before the first invalid byte.
      const Word valid = letters & low_bits(std::countr_zero(invalid) & ~7);
      characters_ = (std::bit_width(valid) + 7) / 8;
      lengths &= 0xFF * valid;
    }
    // Five bits describe a run. Two neighboring runs are packed into an index of `cells_of_pair`.
    const Word runs = lengths | live << 4;
    const Word pairs = (runs & 0x001F'001F'001F'001F) | (runs >> 3 & 0x03E0'03E0'03E0'03E0);
    // Multiplying by `each` adds every byte to all the higher ones, which gives running sums.
    const Word starts = lengths * (each << 8);
    for (int bit = 0; bit < 64; bit += 16)
      cells_ |= Word{cells_of_pair[pairs >> bit & 0x3FF]} << (starts >> bit & 63);
    length_ = lengths * each >> 56;
  }

  /// The number of characters consumed: 0 if the text does not start with a plain run.
  [[nodiscard]] std::size_t characters() const { return characters_; }
  /// A bit for each cell, the first in the lowest.
  [[nodiscard]] Word cells() const { return cells_; }
  /// In cells: at most 36.
  [[nodiscard]] unsigned length() const { return length_; }

 private:
  static_assert(std::endian::native == std::endian::little);
  static constexpr Word each = 0x0101'0101'0101'0101;  // 1 in each byte

  /// The cells of two runs in a row. Each run is five bits of the index: four for its length, and
  /// one that says whether it is live.
  static constexpr auto cells_of_pair = [] {
    const auto cells = [](unsigned run) { return (run >> 4 << (run & 15)) - (run >> 4); };
    std::array<std::uint32_t, 1024> table{};
    for (unsigned pair = 0; pair < table.size(); ++pair)
      table[pair] = cells(pair & 31) | cells(pair >> 5) << (pair & 15);
    return table;
  }();

  static Word first_eight(std::string_view text) {
    Word chars = 0;
    if (text.size() >= sizeof chars) {
      std::memcpy(&chars, text.data(), sizeof chars);
    } else {
      for (std::size_t i = 0; i < text.size(); ++i)
        chars |= Word{static_cast<unsigned char>(text[i])} << 8 * i;
    }
    return chars;
  }

  std::size_t characters_;
  Word cells_ = 0;
  unsigned length_;
};

}  // namespace lifelab
