// A still life under construction. Its cells are dead, live or unknown, and can be set and undone.
// A block is *unstable* if it would not be allowed with all its unknown cells dead, so one of those
// must be live.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <lifelab/cell.hpp>

#include "search/still/block_table.hpp"

namespace lifelab {

class PartialStillLife {
 public:
  /// A cell, by its index in the grid.
  using Place = int;

  static constexpr int most_cells = 200;
  static constexpr int side = 840;
  static constexpr Place origin = side / 2 * (side + 1);
  static_assert(side > 4 * most_cells + 4 && side % 64 == 8);  // see `wrapped`

  /// For at most `cells` live cells. Each must be within two of an earlier one, or be the origin.
  /// Only cells within two of a live one may be set.
  explicit PartialStillLife(int cells)
      : cells_(cells),
        blocks_(std::size_t{side} * side, powers_of_3[9] - 1),
        trail_(per_cell(25)),
        live_(per_cell(1)),
        unstable_(per_cell(9)),
        urgent_(per_cell(25 * 9)) {}

  /// All cells must be unknown.
  void use(const std::vector<BlockFacts>& table) { table_ = table.data(); }

  static Cell cell_at(Place place) { return {place % side, place / side}; }
  /// The first of the cells `mask` in the block around `centre`.
  static Place first_of(Place centre, unsigned mask) {
    return centre + steps[std::countr_zero(mask)];
  }
  [[nodiscard]] const BlockFacts& facts(Place centre) const { return table_[blocks_[centre]]; }
  [[nodiscard]] std::span<const Place> live() const { return {live_.data(), now_.live}; }
  [[nodiscard]] int spare_cells() const { return cells_ - static_cast<int>(now_.live); }

  /// The lengths of the stacks, to which `undo` returns.
  struct Mark {
    std::size_t trail = 0;
    std::size_t live = 0;
    std::size_t first_unstable = 0;
    std::size_t unstable = 0;
  };
  [[nodiscard]] Mark mark() const { return now_; }
  void undo(const Mark& mark) {
    for (std::size_t i = mark.trail; i < now_.trail; ++i) {
      TernaryBlock* const block = &blocks_[trail_[i] >> 1];
      const int fall = 2 - (trail_[i] & 1);
      for (int bit = 0; bit < 9; ++bit) block[-steps[bit]] += fall * powers_of_3[bit];
    }
    now_ = mark;
  }

  /// Sets the unknown cells `mask` around `centre`, to live for those in `live`, and then all the
  /// cells that this forces. Returns false at a contradiction, or if too many cells are live.
  bool decide(Place centre, unsigned mask, unsigned live) {
    std::size_t urgent = 0;
    while (true) {
      for (; mask != 0; mask &= mask - 1) {
        const bool is_live = (live >> std::countr_zero(mask) & 1) != 0;
        if (is_live && spare_cells() == 0) return false;
        urgent = is_live ? set<true>(first_of(centre, mask), urgent)
                         : set<false>(first_of(centre, mask), urgent);
      }
      if (urgent == 0) return true;
      centre = urgent_[--urgent];
      const BlockFacts& block = facts(centre);
      if (block.completions == 0) return false;
      mask = block.forced;
      live = block.may_live;
    }
  }

  struct Outlook {
    int needed = 0;     ///< a lower bound on the further live cells; 0 if all blocks are stable
    Place hardest = 0;  ///< the unstable block with the fewest completions
  };
  Outlook outlook() {
    const std::size_t end = now_.unstable;
    if (unstable_.size() < end + 2 * per_cell(9)) unstable_.resize(2 * end + 2 * per_cell(9));
    // The blocks that are still unstable are copied to the top, so that `undo` finds the old list.
    std::size_t top = end;
    unsigned best = ~0U;
    for (std::size_t i = now_.first_unstable; i < end; ++i) {
      const BlockFacts& block = facts(unstable_[i]);
      unstable_[top] = unstable_[i];
      const unsigned rank = block.completions << 20 | static_cast<unsigned>(top - end);
      best = std::min(best, block.needed != 0 ? rank : ~0U);
      top += block.needed != 0 ? 1 : 0;
    }
    now_.first_unstable = end;
    now_.unstable = top;
    if (top == end) return {};
    Outlook outlook{0, unstable_[end + (best & 0xFFFFF)]};
    // Blocks that share no cell that may live have separate needs.
    std::uint64_t taken = 0;
    const auto add = [&](Place centre) {
      const std::uint64_t cells = wrapped(centre);
      const bool is_apart = (cells & taken) == 0;
      outlook.needed += is_apart ? facts(centre).needed : 0;
      taken |= is_apart ? cells : 0;
    };
    add(outlook.hardest);
    for (std::size_t i = end; i < top; ++i) add(unstable_[i]);
    return outlook;
  }

 private:
  /// From a centre to the cell of each block bit.
  static constexpr std::array<int, 9> steps{side + 1, side,     side - 1, 1,        0,
                                            -1,       1 - side, -side,    -1 - side};

  [[nodiscard]] std::size_t per_cell(std::size_t each) const { return each * (cells_ + 1); }

  /// The cells around `centre` that may live, on a plane rolled up into one word. Far cells that
  /// fall on the same bit only weaken the bound.
  [[nodiscard]] std::uint64_t wrapped(Place centre) const {
    const std::uint64_t mask = facts(centre).may_live;
    return std::rotr((mask & 07) | (mask & 070) << 5 | (mask & 0700) << 10, centre & 63);
  }

  /// Adds to the list of urgent blocks, and returns its new length.
  template <bool is_live>
  std::size_t set(Place place, std::size_t urgent) {
    trail_[now_.trail++] = 2 * place + (is_live ? 1 : 0);
    if (is_live) live_[now_.live++] = place;
    for (int bit = 0; bit < 9; ++bit) {
      const Place centre = place - steps[bit];
      const bool was_stable = is_live && facts(centre).needed == 0;
      const BlockFacts& block = table_[blocks_[centre] -= (is_live ? 1 : 2) * powers_of_3[bit]];
      urgent_[urgent] = centre;
      urgent += block.is_urgent ? 1 : 0;
      if (!is_live) continue;
      unstable_[now_.unstable] = centre;
      now_.unstable += was_stable && block.needed != 0 ? 1 : 0;
    }
    return urgent;
  }

  int cells_;
  const BlockFacts* table_ = nullptr;
  std::vector<TernaryBlock> blocks_;  // around each place
  std::vector<int> trail_;            // twice the place of each known cell, plus 1 if it is live
  std::vector<Place> live_;
  std::vector<Place> unstable_;  // a stack of lists; the top one has all the unstable blocks
  std::vector<Place> urgent_;
  Mark now_;
};

}  // namespace lifelab
