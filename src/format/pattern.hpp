#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <lifelab/world.hpp>

namespace lifelab {

/// The user's choice of how to read an ambiguous file without a header, or an image.
struct ReadAs {
  bool is_pairs = false;
  bool is_board = false;
  std::string live_mark{};  ///< of a board, if it is given
  bool is_drawing = false;
  bool is_photo = false;
  std::optional<std::int64_t> width{};  ///< of an image, in cells

  /// False if the caller verifies a checkpoint's seal itself, so the cells are hashed only once.
  bool checks_seal = true;

  /// Reads `pairs`, `board`, `board:X`, `drawing`, `photo`, or nothing. Throws `Error`.
  static ReadAs named(std::string_view text, std::optional<std::int64_t> width = {});
  /// For a pattern that is not an image: throws `Error` if a choice applies only to images.
  void refuse_image_choices(const std::string& name) const;
};

/// A pattern as it was read, before it is put on a grid: the user may want another one.
struct Pattern {
  World world;  ///< on the plane
  Grid grid{};
  /// The rectangle that the author drew in, dead margins included, if the file shows one.
  std::optional<Window> frame{};
  /// Whether the file gives its position. Without one, a frame may be moved to fill a grid.
  bool is_placed = false;
  /// Whether the file gives its rule. Without one, it is read as Life.
  bool names_rule = false;
  bool is_image = false;  ///< PNG or JPEG

  /// The size of a grid fitted to the pattern: the frame, or else the bounds.
  [[nodiscard]] std::optional<Window> extent() const;
  /// As `World::on`, except that a pattern whose `extent` is exactly the grid's size is moved to
  /// fill the grid, so that a board's dead margins stay where they were drawn.
  [[nodiscard]] World on(const Grid& target, const WarningHandler& on_warning) const;
};

}  // namespace lifelab
