#pragma once

#include <array>
#include <span>

namespace lifelab::streamlife {

/// A set of lanes, stored as ranges. It may hold more lanes than were added, but never fewer.
class Lanes {
 public:
  struct LaneRange {
    int first;
    int last;
  };
  /// Above this number, the two closest ranges are merged.
  static constexpr std::size_t most_ranges = 16;

  void add(LaneRange range);
  /// In ascending order.
  [[nodiscard]] std::span<const LaneRange> ranges() const { return {ranges_.data(), count_}; }
  /// True only if no cell can have neighbors on both sets of lanes.
  [[nodiscard]] bool is_clear_of(const Lanes& other) const;

 private:
  void join_to_next(std::size_t index);

  std::array<LaneRange, most_ranges + 1> ranges_{};
  std::size_t count_ = 0;
};

}  // namespace lifelab::streamlife
