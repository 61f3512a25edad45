#include "engine/streamlife/drift.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace lifelab::streamlife {
namespace {

using TileRow = std::uint32_t;
constexpr int tile_side = 32;

/// The kernel steps a whole tile, so a square is examined as nine tiles that overlap by half.
class SubTile {
 public:
  static constexpr int count = 9;

  SubTile(const Bitmap& square, int number, const Kernel& kernel)
      : left(number % 3 * 16), top(number / 3 * 16), kernel_(kernel) {
    // Division by a variable is slow, so this avoids `slot_of_row`.
    const int places = 2 * kernel.lanes;
    for (int y = 0, place = 0; place < places; ++place) {
      for (int slot = place; slot < tile_side; slot += places) slots_[y++] = slot;
    }
    for (int y = 0; y < tile_side; ++y)
      rows_[slots_[y]] = static_cast<TileRow>(square[top + y] >> left);
  }

  [[nodiscard]] bool is_empty() const {
    return std::reduce(rows_.begin(), rows_.end(), TileRow{0}, std::bit_or{}) == 0;
  }
  [[nodiscard]] int age() const { return age_; }
  /// Each generation invalidates one more cell at every edge.
  [[nodiscard]] TileRow known_columns() const { return ~TileRow{0} >> 2 * age_ << age_; }
  [[nodiscard]] TileRow row(int y) const { return rows_[slots_[y]] & known_columns(); }

  void step(int generations, const KernelRules& rules) {
    kernel_.step_tile_rows(rows_, generations, rules.at(age_ % 2 != 0));
    age_ += generations;
  }

  int left;
  int top;

 private:
  const Kernel& kernel_;
  std::array<int, tile_side> slots_;
  alignas(64) std::array<TileRow, tile_side> rows_;
  int age_ = 0;
};

bool has_moved(const SubTile& before, const SubTile& after, int dx, int dy) {
  for (int y = after.age(); y < tile_side - after.age(); ++y) {
    if ((std::rotl(before.row(y - dy), dx) & after.known_columns()) != after.row(y)) return false;
  }
  return true;
}

Rows shifted_centre(const Bitmap& square, int dx, int dy) {
  Rows centre;
  for (int y = 0; y < 32; ++y) centre[y] = static_cast<LeafRow>(square[16 + y - dy] >> (16 - dx));
  return centre;
}

/// Counts a cell of `actual` as part of a ship if `actual` equals `moved` within 2 cells of it.
template <typename Row, std::size_t Count>
void add_ship_cells(const std::array<Row, Count>& moved, const std::array<Row, Count>& actual,
                    std::array<Row, Count>& ships) {
  Row common = 0;
  for (std::size_t y = 0; y < Count; ++y) common |= moved[y] & actual[y];
  if (common == 0) return;
  std::array<Row, 2 + Count + 2> unlike{};
  for (std::size_t y = 0; y < Count; ++y) unlike[2 + y] = moved[y] ^ actual[y];
  for (std::size_t y = 0; y < Count; ++y) {
    const Row rows = unlike[y] | unlike[y + 1] | unlike[y + 2] | unlike[y + 3] | unlike[y + 4];
    ships[y] |= actual[y] & ~(rows << 2 | rows << 1 | rows | rows >> 1 | rows >> 2);
  }
}

/// Leaves out the cells that are unknown after a period, and those within 2 cells of them.
std::uint64_t count_inner_cells(const Bitmap& square) {
  constexpr int margin = ship_period + 2;
  std::uint64_t count = 0;
  for (int y = margin; y < 64 - margin; ++y)
    count += std::popcount(square[y] >> margin << 2 * margin);
  return count;
}

}  // namespace

Drifts drifts_of(const Bitmap& square, const Kernel& kernel, const KernelRules& rules) {
  Drifts drifts = any_drift;
  for (int number = 0; number < SubTile::count && drifts != 0; ++number) {
    const SubTile before{square, number, kernel};
    if (before.is_empty()) continue;
    SubTile after = before;
    after.step(ship_period, rules);
    for (std::size_t i = 0; i < courses.size(); ++i) {
      const auto [dx, dy] = courses[i];
      if (!has_moved(before, after, dx, dy)) drifts &= ~(1U << i);
      if (!has_moved(before, after, -dx, -dy)) drifts &= ~(1U << (i + inbound_shift));
    }
  }
  return drifts;
}

Lanes lanes_of(const Bitmap& square, Course course, const Kernel& kernel,
               const KernelRules& rules) {
  Lanes lanes;
  for (int number = 0; number < SubTile::count; ++number) {
    SubTile tile{square, number, kernel};
    if (tile.is_empty()) continue;
    for (; tile.age() < ship_period; tile.step(1, rules)) {
      for (int y = tile.age(); y < tile_side - tile.age(); ++y) {
        for (TileRow rest = tile.row(y); rest != 0; rest &= rest - 1) {
          const int lane = course.lane(tile.left + std::countr_zero(rest), tile.top + y);
          lanes.add({lane, lane});
        }
      }
    }
  }
  return lanes;
}

Rows outbound_cells(const Bitmap& square, const Rows& centre, int periods) {
  Rows outbound{};
  for (const auto [dx, dy] : courses)
    add_ship_cells(shifted_centre(square, periods * dx, periods * dy), centre, outbound);
  return outbound;
}

void Ships::add(const Bitmap& square, const Kernel& kernel, const KernelRules& rules) {
  Bitmap after{};
  for (int number = 0; number < SubTile::count; ++number) {
    SubTile tile{square, number, kernel};
    if (tile.is_empty()) continue;
    tile.step(ship_period, rules);
    for (int y = ship_period; y < tile_side - ship_period; ++y)
      after[tile.top + y] |= Word{tile.row(y)} << tile.left;
  }
  const std::uint64_t live = count_inner_cells(after);
  const auto cells_moving_by = [&](int dx, int dy) {
    Bitmap moved{};
    for (int y = ship_period; y < 64 - ship_period; ++y) moved[y] = std::rotl(square[y - dy], dx);
    Bitmap ships{};
    add_ship_cells(moved, after, ships);
    return count_inner_cells(ships);
  };
  for (std::size_t i = 0; i < courses.size(); ++i) {
    if ((unmixed >> i & 1) == 0) continue;
    const auto [dx, dy] = courses[i];
    const std::uint64_t outbound = cells_moving_by(dx, dy);
    const std::uint64_t inbound = cells_moving_by(-dx, -dy);
    if (outbound != 0) seen |= 1U << i;
    if (inbound != 0) seen |= 1U << (i + inbound_shift);
    if (outbound + inbound < live) unmixed &= ~(1U << i);
  }
}

}  // namespace lifelab::streamlife
