// Steps the awake blocks of an arena. See `ArenaCells` for the layout.
#pragma once

#include <bit>

#include "kernel/arena_layout.hpp"
#include "kernel/blocks.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::LIFELAB_BUILD {

inline constexpr int block_rows = arena_block_rows(lanes);
inline constexpr int vector_rows = 2 * lanes;
inline constexpr int block_vectors = block_rows / vector_rows;
inline constexpr int strip_rows = arena_strip_rows(lanes);

/// Identifies one vector of rows: its offset in a buffer, and its strip, block and part. All are
/// packed into one word, so that adding it to a list takes one store.
class Stretch {
 public:
  Stretch() = default;
  Stretch(Word strip, Word block, Word part)
      : fields_(strip * (strip_rows + (Word{1} << 32)) + block * (block_rows + (Word{1} << 56)) +
                part * (vector_rows + (Word{1} << 48))) {}

  [[nodiscard]] std::uint32_t offset() const { return static_cast<std::uint32_t>(fields_); }
  [[nodiscard]] std::size_t strip() const { return fields_ >> 32 & 0xFFFF; }
  [[nodiscard]] std::size_t part() const { return block_vectors > 1 ? fields_ >> 48 & 0xFF : 0; }
  [[nodiscard]] int block() const { return static_cast<int>(fields_ >> 56); }

 private:
  Word fields_;
};

inline void toggle_rows(StripRow* rows, Vector cells) { store_rows(rows, load_rows(rows) ^ cells); }

/// Calls `emit(stretch, next)` for each stretch.
template <typename Logic, typename Emit>
void step_stretches(const StripRow* source, std::span<const Stretch> stretches, const Logic& logic,
                    const Emit& emit) {
  const auto column_at = [&](std::size_t i, int /*part*/) {
    const StripRow* rows = source + stretches[i].offset();
    return Column{load_rows(rows - 1), load_rows(rows), load_rows(rows + 1)};
  };
  step_rows<1>(logic, stretches.size(), column_at,
               [&](std::size_t i, const auto& next) { emit(Stretch{stretches[i]}, next[0]); });
}

/// The blocks of a strip that see these changes. A lane is two rows, the distance a round can
/// reach.
inline Word woken_by(Vector changes, const Stretch& stretch) {
  static constexpr auto table = [] {
    std::array<std::array<std::uint8_t, 1 << lanes>, block_vectors> blocks{};
    for (int part = 0; part < block_vectors; ++part) {
      for (int changed = 1; changed < 1 << lanes; ++changed) {
        const int above = part == 0 ? changed & 1 : 0;
        const int below = part == block_vectors - 1 ? changed >> (lanes - 1) : 0;
        blocks[part][changed] = static_cast<std::uint8_t>(above | 2 | below << 2);
      }
    }
    return blocks;
  }();
  return Word{table[stretch.part()][nonzero_lanes(changes)]} << (stretch.block() - 1);
}

/// Blocks are listed this many at a time, even if fewer remain. A few wasted writes cost less than
/// a mispredicted branch at the end of a loop.
inline constexpr int listed_at_once = 4;

/// Lists the awake blocks and puts them to sleep.
inline std::size_t take_awake(ArenaCells& arena, Stretch* list) {
  Stretch* end = list;
  for (int strip = arena.first_strip; strip <= arena.last_strip; ++strip) {
    Word blocks = std::exchange(arena.awake[strip], 0);
    Stretch* next = end;
    end += std::ptrdiff_t{block_vectors} * std::popcount(blocks);
    do {
      LIFELAB_UNROLL(4)
      for (int i = 0; i < listed_at_once; ++i, blocks &= blocks - 1) {
        const int block = std::countr_zero(blocks | Word{1} << 63);
        for (int part = 0; part < block_vectors; ++part) *next++ = Stretch(strip, block, part);
      }
    } while (blocks != 0);
  }
  return end - list;
}

/// Updates the range of awake strips. Returns whether some block is awake and none is on the
/// border.
inline bool survey(ArenaCells& arena) {
  int first = arena.first_strip - 1;
  int last = arena.last_strip + 1;
  while (first <= last && arena.awake[first] == 0) ++first;
  while (first <= last && arena.awake[last] == 0) --last;
  Word blocks = 0;
  for (int strip = first; strip <= last; ++strip) {
    blocks |= arena.awake[strip];
    arena.touched[strip] |= arena.awake[strip];
  }
  arena.first_strip = first;
  arena.last_strip = last;
  arena.is_overrun = blocks != 0 && is_on_arena_border(first, last, blocks);
  return blocks != 0 && !arena.is_overrun;
}

template <typename LogicAt>
int step_rounds(ArenaCells& arena, int rounds, const LogicAt& logic_at) {
  StripRow* const even = arena.even;
  StripRow* const odd = arena.odd;
  const auto keep_odd = [odd](const Stretch& stretch, Vector next) {
    store_rows(odd + stretch.offset(), next);
  };
  const auto keep_even = [even, &arena](const Stretch& stretch, Vector next) {
    StripRow* const rows = even + stretch.offset();
    const Vector changes = (load_rows(rows) ^ next) & in_both_rows(own_columns);
    const Vector west = halo_of(Side::west, changes);
    const Vector east = halo_of(Side::east, changes);
    toggle_rows(rows, changes);
    toggle_rows(rows - strip_rows, west);
    toggle_rows(rows + strip_rows, east);
    arena.awake[stretch.strip() - 1] |= woken_by(west, stretch);
    arena.awake[stretch.strip()] |= woken_by(changes, stretch);
    arena.awake[stretch.strip() + 1] |= woken_by(east, stretch);
  };
  std::array<Stretch, arena_strips * 64 * block_vectors> list;
  for (int round = 1; round <= rounds; ++round) {
    const std::span<const Stretch> awake{list.data(), take_awake(arena, list.data())};
    step_stretches(even, awake, logic_at(0), keep_odd);
    step_stretches(odd, awake, logic_at(1), keep_even);
    if (!survey(arena)) return round;
  }
  return rounds;
}

}  // namespace lifelab::LIFELAB_BUILD
