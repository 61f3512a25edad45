// Messages to a page: a line with a JSON object, and then any bytes as its payload. The objects'
// types are in page/types.d.ts.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lifelab/identify.hpp>

#include "interactive/web/tab.hpp"
#include "render/raster/raster.hpp"

namespace lifelab::interactive {

/// Everything that one frame shows. It is a copy, so that drawing it does not block commands.
struct Scene {
  Playback playback;
  std::deque<PopulationSample> populations;
  std::optional<Window> selection;
  bool can_undo;
  bool can_redo;
  Origin origin;
  Tab tab;
  bool has_new_pixels;
  bool has_new_rule;
};

struct Reply {
  int request = 0;
  std::string error{};
  std::vector<std::string> notes{};
  bool has_selection = false;
  /// The generation analysed or downloaded, which can be later than the page's last frame.
  BigInt generation{};
  /// The run that a link opened, or that a snapshot was taken of.
  int run = 0;
  Origin origin{};
  std::optional<World> kept{};  ///< the start that the payload holds for the site's storage
  std::optional<Identity> identity{};
  std::string payload{};
  /// In a task, this sends JSON to the page ahead of the reply.
  std::function<void(const std::string&)> report{};

  /// Adds to the notes.
  WarningHandler on_warning() {
    return [this](const std::string& line) { notes.push_back(line); };
  }
};

/// The inks that a page is sent. Zoomed out, a few scattered cells would be faint single pixels, so
/// on a nearly blank screen they are drawn in full color, and from 1:8 on as dots of 3x3 pixels.
Raster screen_raster(const Drawable& drawable, const Window& window, int zoom, View view,
                     bool mark_live = false);

/// The palettes, and the few patterns that an empty editor offers.
std::string welcome_message();
/// Its payload is the raster, run-length encoded. Each piece begins with a 16-bit number N, low
/// byte first. If N is below 2^15, N inks follow. Otherwise one ink follows, which repeats N - 2^15
/// times.
std::string frame_message(const Scene& scene);
std::string reply_message(const Reply& reply);
std::string progress_message(int request, const std::string& json);

}  // namespace lifelab::interactive
