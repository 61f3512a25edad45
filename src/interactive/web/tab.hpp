#pragma once

#include <cstdint>
#include <optional>

#include <lifelab/picture.hpp>

#include "interactive/camera.hpp"
#include "interactive/editor.hpp"
#include "interactive/stroke.hpp"

namespace lifelab::interactive {

using TabId = std::uint32_t;

/// One open page. All tabs share the editor, but each has its own view and camera.
struct Tab {
  /// What the pixels of a frame depend on.
  struct Picture {
    World world;
    Window window;
    int zoom;
    View view;
    BigInt since;  ///< the first generation of its history
  };

  Camera camera{{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128}, {1, 1}};
  Pixel panel{};  ///< how much wider or higher the screen would be without its open panel
  double pixel_ratio = 1;
  View view = View::cells;
  std::optional<Stroke> stroke{};

  std::optional<int> kept_run{};  ///< if the page keeps worlds, the last run that it was given
  int last_request = 0;
  bool is_stale = false;             ///< something may have changed since its last frame
  int frames_in_flight = 0;          ///< sent, and not yet confirmed as drawn
  std::optional<Picture> picture{};  ///< of the last frame

  [[nodiscard]] Pixel centre() const { return {camera.screen().x / 2, camera.screen().y / 2}; }
  /// The camera once the panel is closed. This is the view to share, save or come back to.
  [[nodiscard]] Camera whole_camera() const {
    Camera whole = camera;
    whole.resize({camera.screen().x + panel.x, camera.screen().y + panel.y});
    return whole;
  }
  /// Cells get at most 24 of the page's pixels, so that a small pattern has room around it.
  void fit(const Window& window) { camera.fit(window, static_cast<int>(24 * pixel_ratio)); }
};

}  // namespace lifelab::interactive
