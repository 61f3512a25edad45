// `lifelab play`. The `TerminalPlayer` turns keys into commands for the library's `Player`, a
// `TerminalPainter` turns its world into rows of characters, and the `Terminal` is the screen and
// the keyboard.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/terminal/terminal.hpp"
#include "cli/terminal/terminal_picture.hpp"
#include "interactive/player.hpp"

namespace lifelab::cli {

using interactive::Playback;
using interactive::Player;

/// Turns keys into a player's commands, and its world into the lines of a screen.
class TerminalPlayer {
 public:
  struct Options {
    View view = View::cells;
    std::optional<Theme> theme{};
    /// Cells outside it are hidden until the user pans or zooms.
    std::optional<Window> window{};
    bool follows = false;
    Colors colors{};
    bool mark_live = false;
  };

  TerminalPlayer(Player& player, const Options& options);

  void press(const std::string& key);
  [[nodiscard]] bool has_quit() const { return has_quit_; }
  /// Shows a line in place of the hints, until the next key.
  void tell(std::string message) { message_ = std::move(message); }

  [[nodiscard]] std::vector<std::string> lines(const Playback& playback);

 private:
  bool control(const std::string& key);
  bool look(const std::string& key);
  void type(const std::string& key);
  void fit();
  [[nodiscard]] std::vector<std::string> picture(const History& history) const;
  [[nodiscard]] std::string status(const Playback& playback) const;
  [[nodiscard]] std::string footer(const Playback& playback) const;

  Player& player_;
  View view_;
  bool mark_live_;
  std::optional<Window> window_;
  TerminalPainter painter_;
  interactive::Camera camera_;
  std::optional<std::string> typed_;  ///< the generation being typed after `g`
  std::string message_;
  bool shows_help_ = false;
  bool has_quit_ = false;
};

/// The pixels of the screen that show cells.
Pixel picture_area();

}  // namespace lifelab::cli
