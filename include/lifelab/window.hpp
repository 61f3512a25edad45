#pragma once

#include <iosfwd>

#include <lifelab/big_int.hpp>
#include <lifelab/cell.hpp>

namespace lifelab {

/// A rectangle of cells, given by its top-left cell and its size.
struct Window {
  BigInt x{};
  BigInt y{};
  BigInt width{};
  BigInt height{};

  [[nodiscard]] bool contains(const Cell& cell) const;

  friend bool operator==(const Window&, const Window&) = default;
};

std::ostream& operator<<(std::ostream& out, const Window& window);

}  // namespace lifelab

template <>
struct std::hash<lifelab::Window> {
  std::size_t operator()(const lifelab::Window& window) const;
};
