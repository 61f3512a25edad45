// Steps a tile of cells with states. The two-state rule says which cells would be live, and a few
// more gates for each plane do the rest. See `PlaneStep` for the layout.
#pragma once

#include "kernel/logic.hpp"
#include "kernel/planes_layout.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::LIFELAB_BUILD {

inline constexpr int plane_vectors = 64 / lanes;
using PlaneVectors = std::array<Vector, plane_vectors>;

/// A vector of rows, with copies shifted to give each cell's west and east neighbors.
struct PlaneRow {
  PlaneRow(Vector west_tile, Vector own, Vector east_tile)
      : west(own << 1 | west_tile >> 63), centre(own), east(own >> 1 | east_tile << 63) {}

  [[nodiscard]] Sum sum() const { return add(west, centre, east); }

  Vector west;
  Vector centre;
  Vector east;
};

/// The live cells of a tile, and of the ring around it.
struct RingedPlane {
  [[nodiscard]] Vector at(int tile, int i) const { return load(around[tile]->rows.data(), i); }
  [[nodiscard]] PlaneRow line(int i) const { return {at(3, i), at(4, i), at(5, i)}; }
  [[nodiscard]] PlaneRow above_first() const {
    constexpr int last = plane_vectors - 1;
    const auto rows = [&](int tile) { return lanes_up(at(tile, last), at(tile - 3, last)); };
    return {rows(3), rows(4), rows(5)};
  }
  [[nodiscard]] PlaneRow below_last() const {
    const auto rows = [&](int tile) { return lanes_down(at(tile, 0), at(tile + 3, 0)); };
    return {rows(3), rows(4), rows(5)};
  }

  std::array<const Plane*, 9> around;
};

template <typename Logic>
void find_live(const RingedPlane& cells, const Logic& logic, PlaneVectors& live) {
  Sum above = cells.above_first().sum();
  Sum here = cells.line(0).sum();
  const auto step_pair_at = [&](int i, const Sum& further) {
    const Sum below = cells.line(i + 1).sum();
    Vector first = cells.at(4, i);
    Vector second = cells.at(4, i + 1);
    step_two(logic, first, second, {above, here, below, further});
    live[i] = first;
    live[i + 1] = second;
    above = below;
    here = further;
  };
  for (int i = 0; i < plane_vectors - 2; i += 2) step_pair_at(i, cells.line(i + 2).sum());
  step_pair_at(plane_vectors - 2, cells.below_last().sum());
}

/// Here adjacent vectors are above each other, so the program must be for the transposed rule.
inline void find_live(const RingedPlane& cells, const Interpreter& logic, PlaneVectors& live) {
  PlaneVectors east;
  for (int i = 0; i < plane_vectors; ++i) {
    const PlaneRow line = cells.line(i);
    live[i] = line.west;
    east[i] = line.east;
  }
  const auto column = [](const PlaneRow& line) {
    return Column{line.west, line.centre, line.east};
  };
  logic.step_line({reinterpret_cast<Word*>(live.data()), cells.around[4]->rows.data(),
                   reinterpret_cast<Word*>(east.data()), plane_vectors},
                  {column(cells.above_first()), column(cells.below_last())});
}

/// Calls `change(planes, live)` for each vector. That call advances its planes by one generation.
template <int Planes, typename Change>
PlaneChanges change_planes(const PlaneStep& step, const PlaneVectors& live, const Change& change) {
  const Plane* const before = step.planes;
  Plane* const after = step.next;
  Vector live_changes{};
  Vector other_changes{};
  for (int i = 0; i < plane_vectors; ++i) {
    std::array<Vector, Planes> planes;
    LIFELAB_UNROLL(9)
    for (int p = 0; p < Planes; ++p) planes[p] = load(before[p].rows.data(), i);
    change(planes, live[i]);
    LIFELAB_UNROLL(9)
    for (int p = 0; p < Planes; ++p) {
      (p == 0 ? live_changes : other_changes) |= planes[p] ^ load(after[p].rows.data(), i);
      store(after[p].rows.data(), i, planes[p]);
    }
  }
  Word columns = 0;
  for (int i = 0; i < lanes; ++i) columns |= lane(live_changes, i);
  return {columns, nonzero_lanes(other_changes) != 0};
}

/// The digits are a counter, which starts when a cell dies and is cleared after the last state.
template <int Digits>
PlaneChanges age_planes(const PlaneStep& step, const PlaneVectors& live) {
  if constexpr (Digits < 8) {
    if (step.digits > Digits) return age_planes<Digits + 1>(step, live);
  }
  // No count exceeds the last, so a count that has all of the last one's bits set is equal to it.
  std::array<Vector, Digits> zeros_of_last;
  for (int d = 0; d < Digits; ++d)
    zeros_of_last[d] = (step.last_digits >> d & 1) != 0 ? Vector{} : ~Vector{};
  return change_planes<1 + Digits>(step, live, [&](auto& planes, Vector lives) {
    Vector is_dying = planes[Digits];
    Vector is_last = planes[Digits];
    LIFELAB_UNROLL(8)
    for (int d = 0; d < Digits - 1; ++d) {
      is_dying |= planes[1 + d];
      is_last &= planes[1 + d] | zeros_of_last[d];
    }
    Vector carry = is_dying | but_not(planes[0], lives);
    planes[0] = but_not(lives, is_dying);
    LIFELAB_UNROLL(8)
    for (int d = 0; d < Digits; ++d) {
      const Vector digit = planes[1 + d];
      planes[1 + d] = but_not(digit ^ carry, is_last);
      carry &= digit;
    }
  });
}

/// History's three digits mean: the cell is off but has been on; it is marked; it has been on since
/// the start.
inline PlaneChanges mark_planes(const PlaneStep& step, const PlaneVectors& live) {
  return change_planes<4>(step, live, [](std::array<Vector, 4>& planes, Vector lives) {
    const auto [was_on, is_off, is_marked, is_first] = planes;
    planes = {lives, but_not(was_on | is_off, lives), is_marked | but_not(is_first, lives),
              is_first & lives};
  });
}

}  // namespace lifelab::LIFELAB_BUILD
