#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include <lifelab/cell.hpp>
#include <lifelab/window.hpp>

namespace lifelab {

/// The surface that cells live on. A finite grid's top-left cell is (-⌊width/2⌋, -⌊height/2⌋).
class Grid {
 public:
  enum class Kind { plane, box, torus, klein_bottle, cross_surface, sphere };

  /// The infinite plane.
  Grid() = default;
  /// Reads `plane`, `box:30x20` or `torus:30x20`, or any of Golly's rule suffixes, such as
  /// `T30+5,20`, `K30*,20`, `C30,20`, `S30` or `T0,20`. Throws `Error`.
  ///
  /// A shifted Klein bottle follows Golly's behavior, not the diagram in its manual. On `K4*+1,3`
  /// with cells A to L, the rows beyond the edges are `LKJILK` above and `DCBADC` below.
  explicit Grid(std::string_view text);
  /// A grid with no shifted edges. Throws `Error` if this kind cannot have this size.
  Grid(Kind kind, std::int64_t width, std::int64_t height);

  static Grid plane() { return {}; }
  /// A rectangle with only dead cells outside it. A width or height of 0 makes an infinite strip.
  static Grid box(std::int64_t width, std::int64_t height);
  /// A rectangle whose opposite edges are joined. A width or height of 0 makes a tube.
  static Grid torus(std::int64_t width, std::int64_t height);

  [[nodiscard]] Kind kind() const { return kind_; }
  /// 0 means infinite, here and in `height`.
  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] std::int64_t height() const { return height_; }
  [[nodiscard]] bool is_finite() const { return width_ != 0 && height_ != 0; }
  /// All the cells of a finite grid.
  [[nodiscard]] std::optional<Window> window() const;
  [[nodiscard]] bool contains(const Cell& cell) const;

  /// Text that the constructor reads: `plane`, `box:30x20`, `torus:30x20`, or else Golly's suffix.
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  friend struct Topology;

  Kind kind_ = Kind::plane;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  std::int64_t shift_x_ = 0;
  std::int64_t shift_y_ = 0;
  bool twists_x_ = false;  // on a Klein bottle; else y is reversed
};

std::ostream& operator<<(std::ostream& out, const Grid& grid);

}  // namespace lifelab

template <>
struct std::hash<lifelab::Grid> {
  std::size_t operator()(const lifelab::Grid& grid) const;
};
