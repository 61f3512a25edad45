#include "engine/dense/seams.hpp"

#include <algorithm>
#include <bit>

#include "world/topology.hpp"

namespace lifelab {

double Seams::bytes_for(const Grid& grid) {
  if (Topology::is_plain(grid)) return 0;
  constexpr double moves_per_word = 4;
  return static_cast<double>(grid.height()) * sizeof(Word*) +
         static_cast<double>(grid.width()) / 64 * moves_per_word * sizeof(Move);
}

Seams::Seams(const SlabPlan& plan)
    : above_(moves_to_row(plan, -1)),
      below_(moves_to_row(plan, plan.grid.height())),
      rows_(plan.grid.height()),
      words_(plan.layout.words()) {
  // A sphere's sides come from its first and last rows, so visit them word by word of those rows.
  const std::int64_t stride = plan.grid.kind() == Grid::Kind::sphere ? words_ : 1;
  for (const std::int64_t x : {std::int64_t{-1}, plan.grid.width()}) {
    for (std::int64_t first = 0; first < stride; ++first) {
      for (std::int64_t y = first; y < plan.grid.height(); y += stride) {
        const Move cell = move_to(plan, {x, y});
        if (y == first || !sides_.back().repeat(cell)) sides_.push_back(cell);
      }
    }
  }
}

bool Seams::Move::widen(const Move& cell) {
  if (count != 1 || from_row != cell.from_row || from_word != cell.from_word ||
      to_word != cell.to_word || rotation != cell.rotation || is_mirrored != cell.is_mirrored)
    return false;
  mask |= cell.mask;
  return true;
}

bool Seams::Move::repeat(const Move& cell) {
  if (from_word != cell.from_word || to_word != cell.to_word || !std::has_single_bit(mask))
    return false;
  if (count == 1) {
    from_step = cell.from_row - from_row;
    to_step = cell.to_row - to_row;
    rotation_step = cell.rotation - rotation;
  }
  if (cell.from_row != from_row + count * from_step || cell.to_row != to_row + count * to_step ||
      cell.rotation != ((rotation + count * rotation_step) & 63))
    return false;
  ++count;
  return true;
}

Seams::Move Seams::Move::mirrored() const {
  const int to = std::countr_zero(mask);
  const int from = (to - rotation) & 63;
  Move move = *this;
  move.rotation = (to - (63 - from)) & 63;
  move.is_mirrored = true;
  return move;
}

Seams::Move Seams::move_to(const SlabPlan& plan, const Cell& ghost) {
  const RowLayout& layout = plan.layout;
  const Cell source = *Topology::resolve(plan.grid, ghost);
  const std::int64_t x = ghost.x < 0 ? 64 * layout.words() - 1 : ghost.x;
  return {.from_row = source.y,
          .to_row = ghost.y,
          .from_word = layout.word_of(source.x),
          .to_word = layout.word_of(x),
          .mask = Word{1} << layout.bit_of(x),
          .rotation = (layout.bit_of(x) - layout.bit_of(source.x)) & 63};
}

std::vector<Seams::Move> Seams::moves_to_row(const SlabPlan& plan, std::int64_t y) {
  std::vector<Move> moves{move_to(plan, {-1, y})};
  const std::int64_t words = plan.layout.words();
  for (std::int64_t first = 0; first < words; ++first) {
    for (std::int64_t x = first; x <= plan.grid.width(); x += words) {  // the cells of one word
      const Move cell = move_to(plan, {x, y});
      Move& last = moves.back();
      if (x != first) {
        if (last.widen(cell) || last.widen(cell.mirrored())) continue;
        // A move of a single cell does not yet show the direction of the row.
        Move turned = last.mirrored();
        if (std::has_single_bit(last.mask) && turned.widen(cell.mirrored())) {
          last = turned;
          continue;
        }
        if (last.repeat(cell)) continue;
      }
      moves.push_back(cell);
    }
  }
  return moves;
}

void Seams::fill_sides(const Slab& slab) {
  slab.list_rows(rows_);
  Word* const* const rows = rows_.data();
  for (const Move& each : sides_) {
    // A local copy, so the compiler knows that stores to the rows cannot change it.
    for (Move move = each; move.count > 0; --move.count) {
      Word& word = rows[move.to_row][move.to_word];
      word ^= (word ^ std::rotl(rows[move.from_row][move.from_word], move.rotation)) & move.mask;
      move.from_row += move.from_step;
      move.to_row += move.to_step;
      move.rotation += move.rotation_step;
    }
  }
}

void Seams::fill_row(bool is_above, Word* ghost) const {
  std::fill_n(ghost, words_, 0);
  for (const Move& move : is_above ? above_ : below_) {
    const Word first = rows_[move.from_row][move.from_word];
    Word cells = std::rotl(move.is_mirrored ? reversed(first) : first, move.rotation) & move.mask;
    for (int i = 1; i < move.count; ++i) {
      const Word source = rows_[move.from_row + i * move.from_step][move.from_word];
      cells |= std::rotl(source, move.rotation + i * move.rotation_step) & move.mask << i;
    }
    ghost[move.to_word] |= cells;
  }
}

}  // namespace lifelab
