#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// A position on a screen, or a distance on it.
struct Pixel {
  int x = 0;
  int y = 0;

  friend bool operator==(const Pixel&, const Pixel&) = default;
};

/// The cells that a screen shows. It is tiled with square blocks, each `block_size` pixels and
/// 2^`zoom` cells a side: zoomed in a block is one cell, and zoomed out it is one pixel.
struct Viewport {
  Window window;  ///< a whole number of blocks
  int zoom = 0;
  int block_size = 1;
  Pixel blocks;  ///< columns and rows
  Pixel corner;  ///< of the first block, which may begin above and left of the screen

  /// The cell at `pixel`, or the top-left one of the block there.
  [[nodiscard]] Offset cell_at(const Pixel& pixel) const;
  /// The cells of the blocks at two opposite corners, and of all between.
  [[nodiscard]] Window between(const Pixel& a, const Pixel& b) const;
  /// The top-left and bottom-right corners of the blocks that hold `cells`. Corners far off the
  /// screen are clamped close to it.
  [[nodiscard]] std::pair<Pixel, Pixel> outline(const Window& cells) const;
  /// Whether all of `cells` lie off the screen, or are zoomed out to a speck that is easy to miss.
  [[nodiscard]] bool hides(const Window& cells) const;
};

/// The part of the plane that a screen shows, and its zoom. Positions are exact at any distance.
class Camera {
 public:
  /// The position is counted in parts of a cell. Every cell size in pixels divides this number, so
  /// a pan by one pixel is a whole number of parts, and nothing is ever rounded.
  static constexpr int parts_per_cell = 384;

  /// The position, in a form that is independent of the screen's size.
  struct Pose {
    BigInt x{};  ///< of the screen's centre, in 384ths of a cell
    BigInt y{};
    /// If 0 or more, an index into the cell sizes. If negative, a pixel is 2^-level cells wide.
    int level = 0;

    friend bool operator==(const Pose&, const Pose&) = default;
  };

  /// `cell_sizes` are in pixels. They rise from 1, and each divides 384.
  Camera(std::vector<int> cell_sizes, const Pixel& screen);

  [[nodiscard]] const Pixel& screen() const { return screen_; }
  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] Viewport viewport() const;
  [[nodiscard]] bool is_following() const { return is_following_; }

  void set_pose(Pose pose);
  /// A fitted window is fitted again, unless the camera has moved since.
  void resize(const Pixel& screen);
  /// Moves the view right and down, and stops following.
  void pan(const Pixel& distance);
  /// Zooms in, or out if `steps` is negative, keeping the point at `anchor` fixed.
  void zoom(int steps, const Pixel& anchor);
  /// The level at which a cell is nearest to 2^`exponent` pixels a side.
  [[nodiscard]] int level_near(double exponent) const;
  /// Centres `window` at the largest zoom that fits, with cells of at most `largest` pixels.
  void fit(const Window& window, int largest);
  void set_following(bool is_following) { is_following_ = is_following; }
  /// While following, keeps the live cells in the middle, and zooms out as they spread.
  void track(const World& world);

 private:
  [[nodiscard]] int block_size() const;
  [[nodiscard]] BigInt parts_per_pixel() const;
  [[nodiscard]] bool fits_on_screen(const Window& window) const;

  std::vector<int> cell_sizes_;
  Pixel screen_;
  Pose pose_;
  std::optional<std::pair<Window, int>> fitted_;  ///< the arguments of `fit`
  bool is_following_ = false;
  bool was_zoomed_in_ = false;  ///< by the user since the last `track`
};

/// The window to fit a camera to: the live cells with a margin, or the whole finite grid if they
/// are still easy to see in it.
Window overview_of(const World& world);

}  // namespace lifelab::interactive
