#pragma once

#include <cstdint>
#include <vector>

#include "engine/dense/slab.hpp"

namespace lifelab {

/// The edges of a twisted or shifted grid. The source of each cell just beyond them is computed
/// once, and stored as a short list of moves.
class Seams {
 public:
  static double bytes_for(const Grid& grid);

  explicit Seams(const SlabPlan& plan);

  /// Fills the ghost cells at both ends of each row of `slab`, which holds the whole grid.
  void fill_sides(const Slab& slab);
  /// After `fill_sides`: fills the ghost row above the grid, or the one below it.
  void fill_row(bool is_above, Word* ghost) const;

 private:
  /// Copies some cells from one word to another. It repeats `count` times, on evenly spaced rows.
  /// In a ghost row, each repeat fills the next bit.
  struct Move {
    std::int64_t from_row;
    std::int64_t to_row;
    std::size_t from_word;
    std::size_t to_word;
    Word mask;                 ///< of the destination
    int rotation;              ///< to the left
    bool is_mirrored = false;  ///< whether the source is reversed before it is rotated

    std::int64_t count = 1;
    std::int64_t from_step = 0;
    std::int64_t to_step = 0;
    int rotation_step = 0;

    /// These try to merge in a one-cell move, either into the mask or as another repeat.
    bool widen(const Move& cell);
    bool repeat(const Move& cell);
    /// The same one-cell move, reading from the reversed word.
    [[nodiscard]] Move mirrored() const;
  };

  static Move move_to(const SlabPlan& plan, const Cell& ghost);
  static std::vector<Move> moves_to_row(const SlabPlan& plan, std::int64_t y);

  std::vector<Move> sides_;
  std::vector<Move> above_;
  std::vector<Move> below_;
  std::vector<Word*> rows_;
  std::int64_t words_;
};

}  // namespace lifelab
