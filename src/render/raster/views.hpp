// How each view renders a leaf's square. All have the same members:
//
// - `Row` holds the data for 64 cells, and `rows` computes it for a square;
// - `Tally` holds the data for a pixel that covers many cells, and `tally` computes it for
//   the pixels of a `PixelGrid`, which start blank. Shares are of a pixel's area.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "render/raster/ink.hpp"
#include "render/raster/squares.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// The lower bound on shares, so that they never underflow to 0.
inline constexpr float least_share = 1e-30F;

/// The factor that turns a share of a square into a share of its parent, which has four times the
/// area.
inline float dilution(float share) { return share > least_share ? 0.25F : 1; }

/// Three shades for each halving of the share, since Life is mostly sparse.
inline Ink shade_for(Ink solid, float share) {
  // A float's bits are nearly linear in its logarithm, at 2^23 for each halving.
  const std::int64_t below = std::bit_cast<std::int32_t>(1.0F) - std::bit_cast<std::int32_t>(share);
  const auto steps = static_cast<int>(3 * below >> 23);
  return ink::shade(solid, std::clamp(ink::shades - 1 - steps, 0, ink::shades - 1));
}

/// A grid of pixels, each 2 to 64 cells wide, over a leaf that starts at (`x`, `y`) in the first.
struct PixelGrid {
  int zoom;
  int x;
  int y;

  /// Pixels in a row or a column.
  [[nodiscard]] int side() const { return (leaf_size >> zoom) + 1; }
  /// The leaf's first row in a row of pixels.
  [[nodiscard]] int first_row(int row) const { return std::clamp((row << zoom) - y, 0, leaf_size); }
};

struct CellsView {
  using Square = PlainSquare<1>;

  struct Tally {
    float live = 0;

    void add(const Tally& other) { live += other.live; }
    [[nodiscard]] bool is_blank() const { return live == 0; }
    [[nodiscard]] Tally zoomed_out() const { return {live * dilution(live)}; }
    [[nodiscard]] Ink ink() const { return shade_for(ink::live, live); }
  };

  struct Row {
    Word live;

    /// The cells that are not blank.
    [[nodiscard]] Word drawn() const { return live; }
    [[nodiscard]] static Ink ink(int /*x*/) { return ink::live; }
  };

  [[nodiscard]] static std::array<Row, leaf_size> rows(const Square& square) {
    return std::bit_cast<std::array<Row, leaf_size>>(rows_of(square.nodes[0]));
  }
  static void tally(const Square& square, const PixelGrid& grid, std::span<Tally> pixels);
  /// Only this view can tally a whole square without descending into it.
  [[nodiscard]] static Tally whole(const Square& square, int level);
};

/// The cells view of a rule with more than two states.
struct StatesView {
  using Square = StateSquare;

  struct Tally {
    Ink lowest = ink::dead;

    void add(const Tally& other) {
      if (is_blank() || (!other.is_blank() && other.lowest < lowest)) lowest = other.lowest;
    }
    [[nodiscard]] bool is_blank() const { return lowest == ink::dead; }
    [[nodiscard]] Tally zoomed_out() const { return *this; }
    [[nodiscard]] Ink ink() const { return lowest; }
  };

  struct Row {
    Word occupied;
    std::array<Ink, leaf_size> inks;

    [[nodiscard]] Word drawn() const { return occupied; }
    [[nodiscard]] Ink ink(int x) const { return inks[x]; }
  };

  explicit StatesView(const Rule& rule) : inks(ink::of_states(rule)) {}
  [[nodiscard]] std::array<Row, leaf_size> rows(const Square& square) const;
  void tally(const Square& square, const PixelGrid& grid, std::span<Tally> pixels) const;

  std::array<Ink, ink::count> inks;
};

struct NeighborsView {
  using Square = RingedSquare;

  struct Tally {
    std::uint8_t highest = 0;

    void add(const Tally& other) { highest = std::max(highest, other.highest); }
    [[nodiscard]] bool is_blank() const { return highest == 0; }
    [[nodiscard]] Tally zoomed_out() const { return *this; }
    [[nodiscard]] Ink ink() const { return ink::neighbors + highest; }
  };

  struct Row {
    std::array<Word, 4> digits;  ///< of each cell's count in binary, from the lowest

    [[nodiscard]] Word drawn() const { return digits[0] | digits[1] | digits[2] | digits[3]; }
    [[nodiscard]] Ink ink(int x) const {
      Word count = 0;
      for (int i = 0; i < 4; ++i) count |= (digits[i] >> x & 1) << i;
      return static_cast<Ink>(ink::neighbors + count);
    }
  };

  [[nodiscard]] std::array<Row, leaf_size> rows(const Square& square) const;
  void tally(const Square& square, const PixelGrid& grid, std::span<Tally> pixels) const;

  unsigned neighborhood;
};

struct DiffView {
  using Square = RingedSquare;

  struct Tally {
    float survivors = 0;
    float births = 0;
    float deaths = 0;

    void add(const Tally& other) {
      *this = {survivors + other.survivors, births + other.births, deaths + other.deaths};
    }
    [[nodiscard]] bool is_blank() const { return survivors + births + deaths == 0; }
    [[nodiscard]] Tally zoomed_out() const {
      const float both = dilution(births + deaths);
      return {survivors * dilution(survivors), births * both, deaths * both};
    }
    [[nodiscard]] Ink ink() const {
      const Ink change = births >= deaths ? ink::birth : ink::death;
      return shade_for(births + deaths == 0 ? ink::live : change, survivors + births + deaths);
    }
  };

  struct Row {
    Word before;
    Word after;

    [[nodiscard]] Word drawn() const { return before | after; }
    [[nodiscard]] Ink ink(int x) const {
      constexpr std::array inks{ink::dead, ink::birth, ink::death, ink::live};
      return inks[2 * (before >> x & 1) + (after >> x & 1)];
    }
  };

  [[nodiscard]] std::array<Row, leaf_size> rows(const Square& square) const;
  void tally(const Square& square, const PixelGrid& grid, std::span<Tally> pixels) const {
    tally_rows(rows(square), grid, pixels);
  }
  static void tally_rows(const std::array<Row, leaf_size>& changes, const PixelGrid& grid,
                         std::span<Tally> pixels);

  Transition transition;
};

/// The view of an explicit `Diff`. `DiffView` computes one from the rule instead.
struct GivenDiffView {
  using Square = PlainSquare<3>;  // births, deaths and survivors
  using Tally = DiffView::Tally;
  using Row = DiffView::Row;

  [[nodiscard]] static std::array<Row, leaf_size> rows(const Square& square);
  static void tally(const Square& square, const PixelGrid& grid, std::span<Tally> pixels) {
    DiffView::tally_rows(rows(square), grid, pixels);
  }
};

}  // namespace lifelab
