#pragma once

#include <array>

#include "kernel/blocks_layout.hpp"

namespace lifelab {

/// An arena holds one soup, and steps only the blocks near a change. It is split into vertical
/// strips, whose `StripRow`s are consecutive in memory, so a load that is offset by one gives the
/// rows above or below. Each strip has 64 blocks, one per bit of a word.
inline constexpr int arena_strips = 32;
constexpr int arena_block_rows(int lanes) { return lanes == 8 ? 16 : 8; }
/// Includes padding, which avoids cache conflicts between neighboring strips.
constexpr int arena_strip_rows(int lanes) { return 64 * arena_block_rows(lanes) + 48; }

using ArenaBlocks = std::array<Word, arena_strips>;

constexpr bool is_on_arena_border(int first_strip, int last_strip, Word blocks) {
  return first_strip == 0 || last_strip == arena_strips - 1 || (blocks & (1 | Word{1} << 63)) != 0;
}

struct ArenaCells {
  /// The latest even generation, and the odd one before it. A sleeping block is correct in both, so
  /// oscillators of period 2 cost nothing.
  StripRow* even = nullptr;
  StripRow* odd = nullptr;
  ArenaBlocks awake{};
  ArenaBlocks touched{};  ///< accumulates the blocks that have been woken
  int first_strip = 0;    ///< no strip outside this range is awake
  int last_strip = 0;
  bool is_overrun = false;  ///< whether a block on the border is awake, which ends the run
};

}  // namespace lifelab
