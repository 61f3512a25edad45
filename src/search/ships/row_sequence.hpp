// One path of the spaceship search, with a look-ahead of two more rows in every phase.
//
// A row's *candidates* are known as soon as the two rows above it and their result are chosen,
// which is almost a period before its own turn. Each candidate has the set of rows that could lie
// below it. A candidate is kept only if it is the result of some candidate of the generation
// before, with one of that candidate's rows below. So what is known about the unchosen rows is
// carried forward through all the generations, and each step of that is computed once.
#pragma once

#include <span>

#include "search/ships/ship_space.hpp"

namespace lifelab {

class RowSequence {
 public:
  struct Candidate {
    ShipRow row;
    std::uint32_t below;  ///< where its set starts in `sets_`
    /// The candidates of the generation before that lead to it. In such masks the i-th candidate
    /// has bit i % 64, so with more than 64 the look-ahead prunes less.
    Word parents;
  };

  explicit RowSequence(const ShipSpace& space);

  /// Starts with these rows. Returns false if no ship does.
  bool start(const Heading& heading, std::span<const std::uint16_t> rows);

  [[nodiscard]] int size() const { return size_ - padding_; }
  /// The rows so far. Two periods of empty rows are stored before them.
  [[nodiscard]] std::span<const std::uint16_t> rows() const {
    return {&rows_[padding_], static_cast<std::size_t>(size())};
  }
  [[nodiscard]] int candidates() const { return places_[size_].count; }
  /// The i-th candidate for the next row, unless the rows so far have ruled it out.
  [[nodiscard]] std::optional<ShipRow> candidate(int i) const {
    const Place& place = places_[size_];
    if ((place.alive >> i % 64 & 1) == 0) return std::nullopt;
    return candidates_[place.first + i].row;
  }
  /// Appends the i-th candidate. Returns false, with nothing changed, if that is a dead end.
  bool push(int i);
  void pop();

  /// The generation of the n-th row, from 0 to the period.
  [[nodiscard]] int phase_of(int n) const { return phases_[n % period_]; }
  /// Rows come in groups of this size, which are the same row of a ship with a lower period.
  [[nodiscard]] int group() const { return group_; }
  /// The table look-ups so far.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  /// What is known about one index of the sequence.
  struct Place {
    int next, previous;  ///< the indices of the same row a generation later and earlier
    int parity;
    std::uint32_t first = 0, count = 0;  ///< its candidates
    Word alive = 0;                      ///< those that the chosen rows still allow
    std::uint32_t below = 0;             ///< of the chosen candidate
    /// The sizes of the three stacks before its row was pushed.
    std::uint32_t candidates = 0, sets = 0, trail = 0;
  };

  void reserve(int size);
  [[nodiscard]] RowTables& tables_at(int n) const { return *tables_[places_[n].parity]; }
  bool narrow(int n, Word alive);
  bool end_list(Place& place) const;
  bool list_candidates(int m);
  void list_unfiltered(int m);
  bool list_at_light_speed(int m);

  int period_, distance_, group_, columns_;
  int padding_ = 3 * period_;
  unsigned words_ = RowTables::words(columns_);
  std::vector<int> phases_;
  std::array<RowTables*, 2> tables_{};

  int size_ = 0;
  int given_ = 0;  // the rows before this index came with `start`, and have no other candidates
  std::vector<std::uint16_t> rows_;
  std::vector<Place> places_;
  std::vector<Candidate> candidates_;
  std::vector<Word> sets_;  // the first has all rows
  std::uint32_t sets_used_ = 0;
  std::vector<std::pair<int, Word>> trail_;  // earlier values of `alive`
  std::int64_t work_ = 0;
};

}  // namespace lifelab
