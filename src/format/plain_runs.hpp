// Decodes the runs that make up nearly all of a soup's RLE: `b` and `o`, with counts from 2 to 9.
// Their lengths cannot be predicted, and a wrong guess costs more than a run does. So eight
// characters are taken as the bytes of a word, and nothing branches on any one of them.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "support/bits.hpp"

namespace lifelab {

class PlainRuns {
 public:
  /// Takes the whole plain runs among the first eight characters.
  explicit PlainRuns(std::string_view text) {
    const Word chars = first_eight(text);
    const Word letters = chars >> 6 & each;
    const Word digits = letters ^ each;
    const Word live = chars & letters;
    // From 0 to 7 for a count, and 0 for a letter, if they are plain.
    const Word excess = chars - ('2' * each + ('b' - '2') * letters + ('o' - 'b') * live);
    const Word faults = (excess & (0xF8 * each | 7 * letters)) | (digits & digits << 8);
    Word lengths = ((excess + digits) << 8) + letters;
    characters_ = 8 - (digits >> 56);
    if (faults != 0) {
      const Word sound = letters & low_bits(std::countr_zero(faults) & ~7);
      characters_ = (std::bit_width(sound) + 7) / 8;
      lengths &= 0xFF * sound;
    }
    const Word runs = lengths | live << 4;
    const Word pairs = (runs & 0x001F'001F'001F'001F) | (runs >> 3 & 0x03E0'03E0'03E0'03E0);
    const Word starts = lengths * (each << 8);
    for (int bit = 0; bit < 64; bit += 16)
      cells_ |= Word{cells_of_pair[pairs >> bit & 0x3FF]} << (starts >> bit & 63);
    length_ = lengths * each >> 56;
  }

  [[nodiscard]] std::size_t characters() const { return characters_; }
  [[nodiscard]] Word cells() const { return cells_; }
  /// In cells: at most 36.
  [[nodiscard]] unsigned length() const { return length_; }

 private:
  static_assert(std::endian::native == std::endian::little);
  static constexpr Word each = 0x0101'0101'0101'0101;

  /// For two runs of five bits each: four for the length, and one that says whether it is live.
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
