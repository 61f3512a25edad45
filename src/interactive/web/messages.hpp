// What a page is sent: a line with a JSON object, and then any bytes as its payload. The objects'
// types are in page/types.d.ts.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <lifelab/identify.hpp>
#include <lifelab/picture.hpp>

#include "interactive/camera.hpp"
#include "interactive/player.hpp"

namespace lifelab::interactive {

/// All that one frame shows. It is a copy, so that drawing it holds up no command.
struct Scene {
  Playback playback;
  std::deque<PopulationSample> populations;
  std::optional<Window> selection;
  bool can_undo;
  bool can_redo;
  Camera camera;
  View view;
  int last_request;
  bool has_new_pixels;
};

struct Reply {
  int request = 0;
  std::string error{};
  std::vector<std::string> notes{};
  std::optional<Identity> identity{};
  std::string payload{};

  /// Adds to the notes.
  WarningHandler on_warning() {
    return [this](const std::string& line) { notes.push_back(line); };
  }
};

/// The palettes and the gallery.
std::string welcome_message();
/// Its payload is the raster, in pieces that each begin with two bytes, the low one first. Below
/// 2^15 they count the inks that follow; from there on, the repeats of one ink.
std::string frame_message(const Scene& scene);
std::string reply_message(const Reply& reply);

}  // namespace lifelab::interactive
