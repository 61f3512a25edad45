#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "kernel/circuit/circuit.hpp"
#include "search/sat/formula.hpp"

namespace lifelab {

/// A random walk towards a predecessor. Each move tries all 512 ways to fill one 3×3 patch of the
/// first generation, one in each bit of a `Lanes`. It picks one at random, and favors those that
/// leave few cells wrong. The walk is seeded.
class Annealer {
 public:
  /// The first `free_cells` of the region may be live. The tables are for even and odd steps.
  Annealer(const CellRegion& region, int free_cells, int generations,
           const std::array<RuleTable, 2>& tables, const World& target);

  /// Each wrong cell, and each live one, makes a filling this many times less likely.
  struct Odds {
    double wrong;
    double live;
  };
  void walk(int moves, const Odds& odds);
  /// Continues from these cells.
  void jump_to(const std::vector<Cell>& cells);

  struct Score {
    int wrong = 0;
    int population = 0;
    friend auto operator<=>(const Score&, const Score&) = default;
  };
  [[nodiscard]] Score best_score() const { return best_score_; }
  [[nodiscard]] std::vector<Cell> best() const;

 private:
  using Lanes = std::array<std::uint64_t, 8>;

  void spread();
  unsigned choose_lane(const Odds& odds);
  void keep_lane(unsigned lane);

  const CellRegion& region_;
  int free_cells_;
  std::array<Circuit, 2> circuits_;
  std::vector<std::array<int, 9>> blocks_;  // each cell's neighbors
  std::vector<bool> target_;
  std::array<Lanes, 9> fillings_{};  // bit k of each lane's number

  /// By generation and cell. Between moves all lanes are equal.
  std::vector<std::vector<Lanes>> lanes_;
  std::vector<std::vector<std::uint8_t>> states_;
  std::vector<std::vector<int>> changed_;  // the cells whose lanes differ from their states
  std::vector<std::uint64_t> visits_;
  std::uint64_t visit_ = 0;
  std::vector<Lanes> signals_;

  std::mt19937_64 random_;
  Score score_;
  Score best_score_;
  std::vector<std::uint8_t> best_;
};

}  // namespace lifelab
