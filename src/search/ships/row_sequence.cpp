#include "search/ships/row_sequence.hpp"

#include <algorithm>
#include <numeric>

namespace lifelab {

// Row y of generation t has the index p y + k t, which makes generation p equal to generation 0
// moved by k. If p and k have a common factor, that many rows share the index and form a group.
RowSequence::RowSequence(const ShipSpace& space)
    : period_(space.query.period),
      distance_(space.query.distance),
      group_(std::gcd(period_, distance_)),
      columns_(space.columns),
      phases_(period_),
      sets_(words_, ~Word{0}) {
  for (int t = 0; t < period_; ++t) phases_[distance_ * t % period_ + t / (period_ / group_)] = t;
}

void RowSequence::reserve(int size) {
  while (std::ssize(places_) < size + 2 * period_) {
    const int n = static_cast<int>(places_.size());
    const auto in_group = [&](int phase) { return phase % period_ / (period_ / group_); };
    const int first = n - n % group_;
    places_.push_back({.next = first + distance_ + in_group(phase_of(n) + 1),
                       .previous = first - distance_ + in_group(phase_of(n) + period_ - 1),
                       .parity = phase_of(n) % 2});
    rows_.push_back(0);
  }
}

bool RowSequence::start(const Heading& heading, std::span<const std::uint16_t> rows) {
  tables_ = heading.tables;
  candidates_.clear();
  trail_.clear();
  sets_used_ = words_;
  reserve(padding_ + static_cast<int>(rows.size()));
  std::ranges::copy(rows, rows_.begin() + padding_);

  // The look-ahead is rebuilt from the last two periods only. It is nearly as strong.
  const int known = std::max(static_cast<int>(rows.size()) - 2 * period_, 0);
  size_ = padding_ + known;
  given_ = padding_ + static_cast<int>(rows.size());
  if (distance_ == period_) {
    list_at_light_speed(size_);
  } else {
    for (int m = size_ - period_; m < size_ + period_; ++m) {
      if (places_[m].next - period_ < size_) list_unfiltered(m);
    }
  }
  return std::ranges::all_of(rows.subspan(known), [this](ShipRow row) {
    for (int i = 0; i < candidates(); ++i) {
      if (candidate(i) == row) return push(i);
    }
    return false;
  });
}

bool RowSequence::push(int i) {
  const int n = size_++;
  reserve(size_);
  Place& place = places_[n];
  rows_[n] = static_cast<std::uint16_t>(candidates_[place.first + i].row);
  place.below = candidates_[place.first + i].below;
  place.candidates = static_cast<std::uint32_t>(candidates_.size());
  place.sets = sets_used_;
  place.trail = static_cast<std::uint32_t>(trail_.size());
  const bool is_open = distance_ == period_ ? list_at_light_speed(n + 1)
                                            : narrow(n, Word{1} << i % 64) &&
                                                  list_candidates(place.previous + period_);
  if (!is_open) pop();
  return is_open;
}

void RowSequence::pop() {
  const Place& place = places_[--size_];
  candidates_.erase(candidates_.begin() + place.candidates, candidates_.end());
  sets_used_ = place.sets;
  for (; trail_.size() > place.trail; trail_.pop_back())
    places_[trail_.back().first].alive = trail_.back().second;
}

/// Keeps only the `alive` candidates of row n, and their descendants in the rows that are listed.
bool RowSequence::narrow(int n, Word alive) {
  for (int m = n; alive != places_[m].alive;) {
    trail_.emplace_back(m, std::exchange(places_[m].alive, alive));
    m = places_[m].next;
    const Place& place = places_[m];
    if (place.next - period_ >= n) break;
    Word reached = 0;
    for (unsigned i = 0; i < place.count; ++i)
      reached |= Word{(candidates_[place.first + i].parents & alive) != 0} << i % 64;
    alive = reached & place.alive;
    if (alive == 0) return false;
  }
  return true;
}

/// Gives `place` the candidates from its first on. Returns whether there are any.
bool RowSequence::end_list(Place& place) const {
  place.count = static_cast<std::uint32_t>(candidates_.size()) - place.first;
  place.alive = low_bits(static_cast<int>(place.count));
  return place.count != 0;
}

bool RowSequence::list_candidates(int m) {
  Place& place = places_[m];
  const Place& before = places_[place.previous];
  const ShipRow above = rows_[place.previous - period_];
  RowTables& earlier = tables_at(place.previous);
  const unsigned words = words_;
  if (sets_.size() < sets_used_ + (words << columns_))
    sets_.resize(2 * sets_used_ + (words << columns_));

  place.first = static_cast<std::uint32_t>(candidates_.size());
  std::int64_t work = 4;
  const auto consider = [&](ShipRow row) {
    if (m < given_ && row != rows_[m]) return;
    Word* const below = &sets_[sets_used_];
    Word parents = 0;
    for (Word alive = before.alive; alive != 0; alive &= alive - 1) {
      for (unsigned i = std::countr_zero(alive); i < before.count; i += 64) {
        const Candidate& parent = candidates_[before.first + i];
        ++work;
        if ((earlier.possible_results(above, parent.row)[row / 64] >> row % 64 & 1) == 0) continue;
        earlier.for_each_below(above, parent.row, row, &sets_[parent.below], [&](ShipRow under) {
          const Word* const results = earlier.possible_results(parent.row, under);
          const Word kept = parents != 0 ? ~Word{0} : 0;
          for (unsigned word = 0; word < words; ++word)
            below[word] = (below[word] & kept) | results[word];
          parents |= Word{1} << i % 64;
          ++work;
        });
      }
    }
    if (parents == 0) return;
    candidates_.push_back({row, sets_used_, parents});
    sets_used_ += words;
  };
  tables_at(m).for_each_below(rows_[m - 2 * period_], rows_[m - period_],
                              rows_[place.next - period_], &sets_[places_[m - period_].below],
                              consider);
  work_ += work;
  return end_list(place);
}

/// Lists the candidates with no look-ahead.
void RowSequence::list_unfiltered(int m) {
  Place& place = places_[m];
  place.first = static_cast<std::uint32_t>(candidates_.size());
  const auto add = [this](ShipRow row) { candidates_.push_back({row, 0, ~Word{0}}); };
  if (m < given_) {
    add(rows_[m]);
    place.below = 0;
  } else {
    tables_at(m).for_each_below(rows_[m - 2 * period_], rows_[m - period_],
                                rows_[place.next - period_], sets_.data(), add);
  }
  end_list(place);
}

/// At the speed of light, a row's result is in its own group. So the first row of a group gives
/// all the others, and must come back after a period.
bool RowSequence::list_at_light_speed(int m) {
  const auto evolve = [this](int n, ShipRow row) {
    ++work_;
    return tables_at(n).evolve(rows_[n - 2 * period_], rows_[n - period_], row);
  };
  Place& place = places_[m];
  place.first = static_cast<std::uint32_t>(candidates_.size());
  if (m % period_ != 0) {
    if (const auto row = evolve(m - 1, rows_[m - 1])) candidates_.push_back({*row, 0, 0});
  } else {
    for (ShipRow first = 0; first < 1U << columns_; ++first) {
      std::optional<ShipRow> row = first;
      for (int n = m; row && n < m + period_; ++n) row = evolve(n, *row);
      if (row == first) candidates_.push_back({first, 0, 0});
    }
  }
  return end_list(place);
}

}  // namespace lifelab
