// A growing world as a few parts, each periodic and in uniform motion: a gun stands still and its
// gliders fly; a puffer flies and its debris stands still.
#pragma once

#include <map>
#include <optional>

#include "analysis/cycle.hpp"
#include "analysis/objects/cells.hpp"

namespace lifelab {

/// All the generations of one `period` overlaid, with the motion by `shift` removed.
World trace_of(const World& world, std::int64_t period, const Cell& shift,
               const AnalysisContext& context);

/// Three generations that are `period` apart, and the shifts that lead from each to the next.
class Motion {
 public:
  /// What makes the world grow, such as a gun or a puffer. All with the same velocity count as one
  /// source.
  struct Source {
    std::int64_t period;  ///< may be longer than the period of its output
    Cell shift;           ///< in the period of the motion
    /// The cells that recur with it: its own, and its streams except their far ends. They are from
    /// the middle generation, relative to the top-left of the first.
    Cells followers;
  };

  Motion(const World& world, std::int64_t period, const AnalysisContext& context);

  /// Whether a few shifts account for every cell.
  bool find_shifts();

  /// Call these two after `find_shifts`. The first shift is always zero.
  [[nodiscard]] const Cells& shifts() const { return shifts_; }
  [[nodiscard]] std::vector<Source> sources();

 private:
  /// One generation, with the 7×7 cells around each live one.
  class Frame {
   public:
    Frame(const World& world, const Offset& origin);

    [[nodiscard]] const Cells& cells() const { return cells_; }
    /// The 49 cells as bits, or 0 for a dead cell.
    [[nodiscard]] Word surroundings(const Cell& cell) const;

   private:
    Cells cells_;
    std::vector<Word> surroundings_;
  };

  [[nodiscard]] bool follows(const Cell& cell, const Cell& shift) const;
  [[nodiscard]] bool has_forebear(const Cell& cell) const;
  [[nodiscard]] std::optional<Cell> best_shift(const Cells& rest) const;
  [[nodiscard]] bool is_newly_made(const Cell& cell, const Cell& source_shift);
  [[nodiscard]] Cells connected_to(const Cells& seeds, const Cells& followers,
                                   const Cell& shift) const;
  [[nodiscard]] std::int64_t period_of(const Cells& cells, const Cell& shift);

  const AnalysisContext& context_;
  std::int64_t period_;
  Offset origin_;
  World middle_;
  Frame before_;
  Frame now_;
  Frame after_;
  std::map<std::int64_t, Frame> later_;  // by generations since `now_`, made as they are needed
  Cells shifts_;
};

}  // namespace lifelab
