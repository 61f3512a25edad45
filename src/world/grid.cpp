#include <ostream>

#include <fmt/core.h>

#include <lifelab/error.hpp>
#include <lifelab/grid.hpp>

#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

/// The letters of the suffixes, in the order of `Grid::Kind` after the plane.
constexpr std::string_view kind_letters = "PTKCS";

[[noreturn]] void refuse_spelling() {
  throw Error("write plane, box:30x20 or torus:30x20, or a rule suffix such as K30*,20");
}

/// `30`, `30+5` or `30*+1`.
struct Side {
  explicit Side(std::string_view text) {
    const std::string_view digits = consume_digits(text);
    is_twisted = consume(text, "*");
    const bool has_shift = text.starts_with('+') || text.starts_with('-');
    const auto amount = has_shift ? parse_number<std::int64_t>(text) : std::nullopt;
    if (digits.empty() || (!text.empty() && !amount)) refuse_spelling();
    length = parse_number<std::int64_t>(digits).value_or(limits::grid_side + 1);
    shift = amount.value_or(0);
  }

  std::int64_t length = 0;
  bool is_twisted = false;
  std::int64_t shift = 0;
};

Grid::Kind consume_kind(std::string_view& text) {
  if (consume(text, "box:")) return Grid::Kind::box;
  if (consume(text, "torus:")) return Grid::Kind::torus;
  for (std::size_t i = 0; i < kind_letters.size(); ++i) {
    if (consume(text, kind_letters.substr(i, 1))) return static_cast<Grid::Kind>(i + 1);
  }
  refuse_spelling();
}

void check_sides(Grid::Kind kind, const Side& width, const Side& height) {
  const bool is_klein = kind == Grid::Kind::klein_bottle;
  const bool is_shifted = width.shift != 0 || height.shift != 0;
  if (is_shifted && (width.length == 0 || height.length == 0))
    throw Error("a grid with an infinite side cannot be shifted");
  if (!is_klein && (width.is_twisted || height.is_twisted))
    throw Error("only a Klein bottle takes a '*'");
  if (width.is_twisted && height.is_twisted)
    throw Error("a Klein bottle has one twist; with two it is a cross-surface");
  if (is_shifted && !is_klein && kind != Grid::Kind::torus)
    throw Error("only a torus or a Klein bottle can be shifted");
  if (width.shift != 0 && height.shift != 0) throw Error("only one pair of edges can be shifted");
  if (is_klein && (width.is_twisted ? height : width).shift != 0)
    throw Error("the shift must be on the twisted edges");
}

std::int64_t reduced_shift(Grid::Kind kind, const Side& side) {
  if (side.length == 0 || side.shift % side.length == 0) return 0;
  // On a twisted edge Golly treats every shift as 1, and ignores it if the length is odd.
  return kind == Grid::Kind::klein_bottle ? 1 - side.length % 2 : side.shift % side.length;
}

}  // namespace

Grid::Grid(Kind kind, std::int64_t width, std::int64_t height)
    : kind_(width == 0 && height == 0 ? Kind::plane : kind), width_(width), height_(height) {
  if (width < 0 || height < 0 || width > limits::grid_side || height > limits::grid_side) {
    throw Error("each side of a grid must be from 1 to 10^18 cells, or 0 for infinite");
  }
  if (kind == Kind::plane && (width != 0 || height != 0)) throw Error("the plane has no size");
  if (kind > Kind::torus && !is_finite())
    throw Error("only a box or a torus can have an infinite side");
  if (kind == Kind::sphere && width != height)
    throw Error("a sphere must be as wide as it is high");
}

Grid::Grid(std::string_view text) try {
  std::string plain = to_lower(text);
  std::erase_if(plain, is_blank);
  std::string_view rest = plain;
  consume(rest, ":");
  if (rest == "plane") return;
  const bool is_named = rest.find(':') != std::string_view::npos;
  const Kind kind = consume_kind(rest);
  const std::size_t separator = rest.find_first_of("x,");
  const Side width{rest.substr(0, separator)};
  const bool is_square =
      separator == std::string_view::npos || (!is_named && separator + 1 == rest.size());
  const Side height{is_square ? consume_digits(rest) : rest.substr(separator + 1)};
  *this = Grid{kind, width.length, height.length};
  check_sides(kind, width, height);
  if (is_named && (width.length == 0 || height.length == 0)) {
    throw Error(
        "each side needs at least 1 cell; for an infinite one write a suffix such as T0,20");
  }
  twists_x_ = width.is_twisted;
  shift_x_ = reduced_shift(kind, width);
  shift_y_ = reduced_shift(kind, height);
} catch (const Error& error) {
  throw Error(fmt::format("grid {}: {}", quote(text), error.what()));
}

Grid Grid::box(std::int64_t width, std::int64_t height) { return {Kind::box, width, height}; }

Grid Grid::torus(std::int64_t width, std::int64_t height) { return {Kind::torus, width, height}; }

std::optional<Window> Grid::window() const {
  if (!is_finite()) return std::nullopt;
  return Window{-(width_ / 2), -(height_ / 2), width_, height_};
}

bool Grid::contains(const Cell& cell) const {
  const auto within = [](std::int64_t position, std::int64_t side) {
    return side == 0 || (position >= -(side / 2) && position < side - side / 2);
  };
  return within(cell.x, width_) && within(cell.y, height_);
}

std::string Grid::to_string() const {
  if (kind_ == Kind::plane) return "plane";
  if (*this != Grid{kind_, width_, height_} || kind_ > Kind::torus || !is_finite())
    return Topology::suffix(*this).substr(1);
  return fmt::format("{}:{}x{}", kind_ == Kind::box ? "box" : "torus", width_, height_);
}

std::string Topology::suffix(const Grid& grid) {
  const Grid::Kind kind = grid.kind_;
  if (kind == Grid::Kind::plane) return "";
  if (kind == Grid::Kind::sphere) return fmt::format(":S{}", grid.width_);
  const auto side = [kind](std::int64_t length, bool is_twisted, std::int64_t shift) {
    return fmt::format("{}{}{}", length, kind == Grid::Kind::klein_bottle && is_twisted ? "*" : "",
                       shift != 0 ? fmt::format("{:+}", shift) : "");
  };
  return fmt::format(":{}{},{}", kind_letters[static_cast<int>(kind) - 1],
                     side(grid.width_, grid.twists_x_, grid.shift_x_),
                     side(grid.height_, !grid.twists_x_, grid.shift_y_));
}

std::ostream& operator<<(std::ostream& out, const Grid& grid) { return out << grid.to_string(); }

}  // namespace lifelab
