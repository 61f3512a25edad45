#include "engine/streamlife/lanes.hpp"

#include <algorithm>

namespace lifelab::streamlife {
namespace {

/// On every course, the lanes of a 3×3 block differ by at most this.
constexpr int block_lanes = 4;

bool are_near(Lanes::LaneRange a, Lanes::LaneRange b) {
  return a.first <= b.last + block_lanes && b.first <= a.last + block_lanes;
}

}  // namespace

void Lanes::add(LaneRange range) {
  std::size_t place = 0;
  while (place < count_ && ranges_[place].last + block_lanes < range.first) ++place;
  if (place < count_ && are_near(ranges_[place], range)) {
    LaneRange& old = ranges_[place];
    old = {std::min(old.first, range.first), std::max(old.last, range.last)};
    while (place + 1 < count_ && are_near(old, ranges_[place + 1])) join_to_next(place);
    return;
  }
  for (std::size_t i = count_++; i > place; --i) ranges_[i] = ranges_[i - 1];
  ranges_[place] = range;
  if (count_ <= most_ranges) return;
  const auto gap = [this](std::size_t i) { return ranges_[i + 1].first - ranges_[i].last; };
  std::size_t narrowest = 0;
  for (std::size_t i = 1; i < most_ranges; ++i) {
    if (gap(i) < gap(narrowest)) narrowest = i;
  }
  join_to_next(narrowest);
}

void Lanes::join_to_next(std::size_t index) {
  ranges_[index].last = std::max(ranges_[index].last, ranges_[index + 1].last);
  --count_;
  for (std::size_t i = index + 1; i < count_; ++i) ranges_[i] = ranges_[i + 1];
}

bool Lanes::is_clear_of(const Lanes& other) const {
  for (const LaneRange range : ranges()) {
    for (const LaneRange others : other.ranges()) {
      if (are_near(range, others)) return false;
    }
  }
  return true;
}

}  // namespace lifelab::streamlife
