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

  /// For at most `cells` live cells. A block has only the cells of `reach`; its others count as
  /// dead. Each new live cell must be within two of an earlier one, starting at the origin.
  PartialStillLife(int cells, unsigned reach)
      : cells_(cells), side_((4 * cells + 64) / 64 * 64 + 8), origin_(side_ / 2 * (side_ + 1)) {
    int unknown = 0;
    for (int bit = 0; bit < 9; ++bit) {
      steps_[bit] = (1 - bit / 3) * side_ + 1 - bit % 3;
      weights_[bit] = (reach >> bit & 1) != 0 ? powers_of_3[bit] : 0;
      unknown += 2 * weights_[bit];
    }
    blocks_.assign(static_cast<std::size_t>(side_) * side_, unknown);
    // Only the cells within two of a live one are ever set.
    trail_.resize(25 * blocks(1));
    urgent_.resize(25 * blocks(9));
    unstable_.resize(blocks(9));
    live_.resize(blocks(1));
  }

  /// All cells must be unknown.
  void use(const std::vector<BlockFacts>& table) { table_ = table.data(); }

  [[nodiscard]] Place origin() const { return origin_; }
  [[nodiscard]] Cell cell_at(Place place) const {
    return {place % side_ - side_ / 2, place / side_ - side_ / 2};
  }
  /// The first of the cells `mask` in the block around `centre`.
  [[nodiscard]] Place first_of(Place centre, unsigned mask) const {
    return centre + steps_[std::countr_zero(mask)];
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
      for (int bit = 0; bit < 9; ++bit) block[-steps_[bit]] += fall * weights_[bit];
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
    if (unstable_.size() < end + 2 * blocks(9)) unstable_.resize(2 * end + 2 * blocks(9));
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
  [[nodiscard]] std::size_t blocks(std::size_t each) const { return each * (cells_ + 1); }

  /// The cells around `centre` that may live, on a plane rolled up into one word. Far cells that
  /// fall on the same bit only weaken the bound. The grid's side is 8 modulo 64.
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
      const Place centre = place - steps_[bit];
      const bool was_stable = is_live && facts(centre).needed == 0;
      const BlockFacts& block = table_[blocks_[centre] -= (is_live ? 1 : 2) * weights_[bit]];
      urgent_[urgent] = centre;
      urgent += block.is_urgent ? 1 : 0;
      if (!is_live) continue;
      unstable_[now_.unstable] = centre;
      now_.unstable += was_stable && block.needed != 0 ? 1 : 0;
    }
    return urgent;
  }

  int cells_;
  int side_;
  Place origin_;
  std::array<int, 9> steps_{};    // from a centre to the cell of each block bit
  std::array<int, 9> weights_{};  // of those cells in a `TernaryBlock`
  const BlockFacts* table_ = nullptr;
  std::vector<TernaryBlock> blocks_;  // around each place
  std::vector<int> trail_;            // twice the place of each known cell, plus 1 if it is live
  std::vector<Place> live_;
  std::vector<Place> unstable_;  // a stack of lists; the top one has all the unstable blocks
  std::vector<Place> urgent_;
  Mark now_;
};

}  // namespace lifelab
