#include "search/sat/formula.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include "support/limits.hpp"
#include "support/machine.hpp"
#include "support/text.hpp"
#include "world/neighbor_counts.hpp"

namespace lifelab {

void check_unknown_cells(const BigInt& cells) {
  if (cells <= limits::unknown_cells) return;
  throw Error(fmt::format(
      "the search exceeds the limit of {} cells, over all its generations; try fewer generations, "
      "a smaller margin or a smaller pattern",
      limits::unknown_cells));
}

void check_formula_memory(int cells, std::size_t clauses_per_cell, std::uint64_t memory) {
  constexpr double bytes_per_clause = 150;
  const double needed = bytes_per_clause * cells * static_cast<double>(clauses_per_cell);
  if (needed <= static_cast<double>(memory != 0 ? memory : usable_memory())) return;
  throw MemoryError("out of memory: the search needs " + describe_bytes(needed));
}

CellRegion::CellRegion(const Window& window, const Grid& grid, const std::optional<BigInt>& margin)
    : grid_(grid) {
  if (margin.value_or(0) < 0) throw Error("a margin cannot be negative");
  check_unknown_cells(window.width * window.height);
  const Cell corner{window.x.to_int64(), window.y.to_int64()};
  for (std::int64_t y = 0; y < window.height; ++y) {
    for (std::int64_t x = 0; x < window.width; ++x) add({corner.x + x, corner.y + y});
  }
  for (unsigned done = 0; (!margin || done < *margin) && grow(); ++done) {
    if (std::popcount(done) <= 1) cores_.push_back(grown_);
  }
}

bool CellRegion::grow() {
  for (const int before = size(); grown_ < before; ++grown_) {
    for (const Cell& place : neighbors(cell(grown_), grid_)) add(place);
  }
  check_unknown_cells(size());
  return grown_ < size();
}

int CellRegion::number_of(const Cell& place) const {
  const auto found = numbers_.find(place);
  return found == numbers_.end() ? size() : found->second;
}

int CellRegion::neighbor(int number, int bit) const {
  const auto place = neighbor_at(cell(number), 1 - bit % 3, 1 - bit / 3, grid_);
  return place ? number_of(*place) : size();
}

void CellRegion::add(const Cell& place) {
  if (numbers_.try_emplace(place, size()).second) cells_.push_back(place);
}

void write_step(SatSolver& solver, const CellRegion& region, const std::vector<Implication>& rule,
                const Layer& now, int cells, const std::function<Literal(int)>& next) {
  Literals clause;
  for (int cell = 0; cell < cells; ++cell) {
    solver.check();
    std::array<Literal, 9> block{};
    for (int bit = 0; bit < 9; ++bit) block[bit] = now.is_live(region.neighbor(cell, bit));
    const Literal result = next(cell);
    for (const Implication& implication : rule) {
      // Either the conclusion holds, or one of the conditions fails.
      clause = {implication.next ? result : -result};
      for (unsigned bit = 0; bit < 9; ++bit) {
        if ((implication.known >> bit & 1) != 0)
          clause.push_back((implication.live >> bit & 1) != 0 ? -block[bit] : block[bit]);
      }
      if (std::ranges::find(clause, true_literal) == clause.end()) solver.add(clause);
    }
  }
}

std::vector<Cell> solved_cells(const SatSolver& solver, const CellRegion& region,
                               const Layer& layer) {
  std::vector<Cell> live;
  for (int cell = 0; cell < layer.size; ++cell) {
    if (solver.holds(layer.is_live(cell))) live.push_back(region.cell(cell));
  }
  return live;
}

}  // namespace lifelab
