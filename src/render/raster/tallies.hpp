// Zoomed out, a pixel covers many cells, and a tally says what they hold, such as the share that is
// live. The borders between pixels may cut through the tree's squares. But they cut all the squares
// of a level at the same offset, so each distinct square is tallied just once.
#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "render/raster/views.hpp"
#include "support/big_math.hpp"

namespace lifelab {

/// How far into a pixel the squares start, along one axis.
class PixelOffset {
 public:
  PixelOffset(const BigInt& offset, int zoom) : bits_(offset, zoom) {
    in_leaf_ = bits_.lowest(std::min(zoom, leaf_level));
    while (uncut_level_ < zoom && bits_[uncut_level_] == 0) ++uncut_level_;
  }

  [[nodiscard]] int in_leaf() const { return in_leaf_; }
  /// Whether a border runs through squares of this level, which are no larger than a pixel.
  [[nodiscard]] bool cuts(int level) const { return level > uncut_level_; }
  /// The half of such a square that holds the last cell before the border.
  [[nodiscard]] unsigned cut_half(int level) const { return 1 - bits_[level - 1]; }

 private:
  Bits bits_;
  int in_leaf_ = 0;
  int uncut_level_ = 0;
};

template <typename ViewType>
class Tallies {
 public:
  using Square = typename ViewType::Square;
  using Tally = typename ViewType::Tally;
  /// The four parts into which a horizontal and a vertical border cut a square.
  using Parts = std::array<Tally, 4>;

  struct Pixel {
    std::uint8_t x;
    std::uint8_t y;
    Tally tally;
  };

  /// `offset` is from the corner of a pixel to the corner of a square.
  Tallies(const ViewType& view, const Offset& offset, int zoom)
      : view_(view),
        x_(offset.dx, zoom),
        y_(offset.dy, zoom),
        grid_{std::min(zoom, leaf_level), x_.in_leaf(), y_.in_leaf()} {}

  /// The non-blank pixels of a leaf's square, when pixels are smaller than a leaf.
  std::span<const Pixel> pixels_of(const Square& leaf) {
    const auto [entry, is_new] = pixels_.try_emplace(leaf.nodes);
    if (!is_new) return entry->second;
    const int side = grid_.side();
    scratch_.assign(static_cast<std::size_t>(side) * side, {});
    view_.tally(leaf, grid_, scratch_);
    drawn_.resize(scratch_.size());
    auto end = drawn_.begin();
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        *end = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), scratch_[y * side + x]};
        end += end->tally.is_blank() ? 0 : 1;
      }
    }
    entry->second.assign(drawn_.begin(), end);
    return entry->second;
  }

  /// For a square no larger than a pixel.
  Parts parts_of(const Square& square, int level) {
    if (!x_.cuts(level) && !y_.cuts(level)) return {whole(square, level)};
    return split(square, level);
  }

 private:
  Tally whole(const Square& square, int level) {
    if constexpr (requires { view_.whole(square, level); }) {
      return view_.whole(square, level);
    } else {
      Tally sum;
      for (const Tally& part : split(square, level)) sum.add(part);
      return sum;
    }
  }

  Parts split(const Square& square, int level) {
    return parts_.recall(square.nodes, [&] {
      Parts parts{};
      if (level == leaf_level) {
        view_.tally(square, grid_, parts);
      } else {
        for (unsigned i = 0; i < 4; ++i) add_quadrant(parts, square.quadrant(i), i, level);
      }
      return parts;
    });
  }

  void add_quadrant(Parts& parts, const Square& quadrant, unsigned i, int level) {
    if (quadrant.is_empty()) return;
    const unsigned cut_x = x_.cut_half(level);
    const unsigned cut_y = y_.cut_half(level);
    const bool is_cut =
        (i % 2 == cut_x && x_.cuts(level - 1)) || (i / 2 == cut_y && y_.cuts(level - 1));
    const Parts inner = is_cut ? split(quadrant, level - 1) : Parts{whole(quadrant, level - 1)};
    for (unsigned part = 0; part < 4; ++part) {
      const unsigned x = i % 2 == cut_x ? part % 2 : i % 2;
      const unsigned y = i / 2 == cut_y ? part / 2 : i / 2;
      parts[2 * y + x].add(inner[part].zoomed_out());
    }
  }

  static constexpr std::size_t key_size = std::tuple_size_v<decltype(Square::nodes)>;

  const ViewType& view_;
  PixelOffset x_;
  PixelOffset y_;
  PixelGrid grid_;
  Memo<key_size, Parts> parts_;
  std::unordered_map<NodeKey<key_size>, std::vector<Pixel>, NodeKeyHash> pixels_;
  std::vector<Tally> scratch_;
  std::vector<Pixel> drawn_;
};

}  // namespace lifelab
