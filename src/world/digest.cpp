#include "world/digest.hpp"

#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"
#include "world/tree/fold.hpp"

namespace lifelab {
namespace {

struct SquareHasher {
  /// An empty square gives 0.
  static Word leaf(std::span<const Word> words) {
    Word hash = 1;
    for (const Word word : words) hash = mix(hash ^ word);
    return any_bits(words) == 0 ? 0 : hash;
  }
  static Word branch(int /*level*/, const std::array<Word, 4>& hashes) { return leaf(hashes); }
};

}  // namespace

Word row_digest(std::uint64_t y, std::span<const Word> row) {
  Word sum = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column] != 0) sum += mix(mix(mix(y) + column) ^ row[column]);
  }
  return sum;
}

Word cells_digest(const World& world) {
  const auto area = world.grid().window();
  const bool is_bitmap =
      area && area->width <= 1 << 26 && area->width * area->height <= power_of_two(38);
  const Window frame = is_bitmap ? *area : world.bounds().value_or(Window{0, 0, 1, 1});
  const auto digest_of = [&](const Quadtree& cells) {
    SquareHasher hasher;
    if (!is_bitmap)
      return SquareFold<Word, SquareHasher>::of(cells, frame.x, frame.y, level_for(frame), hasher);
    Word sum = 0;
    for_each_row(cells, frame,
                 [&](std::uint64_t y, std::span<const Word> row) { sum += row_digest(y, row); });
    return sum;
  };
  Word digest = digest_of(occupied_cells(world));
  for (const Quadtree& digit : states_of(world).digits) digest = mix(digest) ^ digest_of(digit);
  return digest;
}

}  // namespace lifelab
