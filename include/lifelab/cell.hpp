#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>

#include <lifelab/big_int.hpp>

namespace lifelab {

/// A position on the grid: x grows to the right and y downward. Cells sort in reading order.
struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
  friend std::strong_ordering operator<=>(const Cell& a, const Cell& b) {
    return a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
  }
};

/// A displacement of any size.
struct Offset {
  BigInt dx{};
  BigInt dy{};

  friend bool operator==(const Offset&, const Offset&) = default;
};

std::ostream& operator<<(std::ostream& out, const Cell& cell);

}  // namespace lifelab

template <>
struct std::hash<lifelab::Cell> {
  std::size_t operator()(const lifelab::Cell& cell) const noexcept {
    return static_cast<std::uint64_t>(cell.y) * 0x9e3779b97f4a7c15U +
           static_cast<std::uint64_t>(cell.x);
  }
};

template <>
struct std::hash<lifelab::Offset> {
  std::size_t operator()(const lifelab::Offset& offset) const;
};
