#include "cli/terminal/terminal_player.hpp"

#include <algorithm>

#include <lifelab/rule_and_grid.hpp>

#include "common/options/values.hpp"
#include "common/output/report.hpp"
#include "interactive/failure.hpp"
#include "render/drawable.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

constexpr std::string_view help = R"(
  space        play or pause          arrows, h j k l   pan
  n  or  .     step                   ]  or  i          zoom in
  b  or  ,     step back              [  or  o          zoom out
  +  and  -    faster and slower      f                 fit
  g            go to a generation     F                 follow, or stop
  0  or  Home  back to the start      v                 the next view
  q            quit                   m                 mark the live cells
  ?            this help                                among the neighbors

  cells        @ live   . dead
  neighbors    live neighbors; in Life, birth needs 3 and survival 2 or 3
  diff         + is born next   , dies next
  age          generations lived, from yellow to blue; @ is 10 or more
  trail        - has been live)";

constexpr std::string_view hints =
    "space pause  n step  b back  +/- speed  [ ] zoom  ? help  q quit";

bool is_any(const std::string& key, std::string_view characters) {
  return key.size() == 1 && characters.find(key[0]) != std::string_view::npos;
}

/// `left` and, if there is room, `right` at the ends of a row.
std::string row_of(std::string_view left, std::string_view right, int columns) {
  std::string row;
  for (; !left.empty() && columns > 0; --columns) {
    const std::size_t length = std::max<std::size_t>(character_length(left), 1);
    row += left.substr(0, length);
    left.remove_prefix(length);
  }
  if (std::ssize(right) + 2 > columns) right = "";
  return row.append(columns - right.size(), ' ').append(right);
}

}  // namespace

Pixel picture_area() {
  const auto [columns, rows] = screen_size();
  return {columns * character_size.x, std::max(rows - 2, 1) * character_size.y};
}

TerminalPlayer::TerminalPlayer(Player& player, const Options& options)
    : player_(player),
      view_(options.view),
      mark_live_(options.mark_live),
      window_(options.window),
      painter_(options.theme, options.colors, player.playback().world.rule()),
      camera_({dot_size, half_block_size, text_size}, picture_area()) {
  fit();
  camera_.set_following(options.follows);
  player_.set_views({view_});
}

void TerminalPlayer::fit() {
  camera_.fit(window_ ? *window_ : interactive::overview_of(player_.playback().world), text_size);
}

void TerminalPlayer::press(const std::string& key) {
  message_.clear();
  if (typed_) return type(key);
  if (is_any(key, "qQ")) {
    has_quit_ = true;
  } else if (shows_help_ || key == "?") {
    shows_help_ = !shows_help_;
  } else if (key == "v") {
    view_ = static_cast<View>((static_cast<int>(view_) + 1) % (static_cast<int>(View::trail) + 1));
    player_.set_views({view_});
  } else if (key == "m") {
    mark_live_ = !mark_live_;
  } else if (key == "g") {
    typed_ = "";
  } else if (!control(key) && look(key)) {
    window_.reset();
    if (key == "f") fit();
  }
}

bool TerminalPlayer::control(const std::string& key) {
  if (is_any(key, " p")) {
    player_.play_or_pause();
  } else if (is_any(key, "n.")) {
    player_.step();
  } else if (is_any(key, "b,")) {
    player_.step_back();
  } else if (is_any(key, "+=-_")) {
    is_any(key, "+=") ? player_.faster() : player_.slower();
  } else if (key == "0" || key == "home") {
    player_.reset();
  } else {
    return false;
  }
  return true;
}

bool TerminalPlayer::look(const std::string& key) {
  const Pixel screen = camera_.screen();
  const auto toward = [&](std::string_view name, std::string_view letter, int length) {
    return key == name || key == letter ? std::max(length / 8 / text_size, 1) * text_size : 0;
  };
  const Pixel distance{toward("right", "l", screen.x) - toward("left", "h", screen.x),
                       toward("down", "j", screen.y) - toward("up", "k", screen.y)};
  if (distance != Pixel{}) {
    camera_.pan(distance);
  } else if (is_any(key, "]i[o")) {
    camera_.zoom(is_any(key, "]i") ? 1 : -1, {screen.x / 2, screen.y / 2});
  } else if (key == "F") {
    camera_.set_following(!camera_.is_following());
  } else {
    return key == "f";
  }
  return true;
}

void TerminalPlayer::type(const std::string& key) {
  if (is_any(key, "\r\n")) {
    if (!typed_->empty())
      message_ = interactive::failure_of([&] { player_.go_to(parse_count(*typed_)); });
    typed_.reset();
  } else if (key == "escape") {
    typed_.reset();
  } else if (is_any(key, "\b\x7f")) {
    if (!typed_->empty()) typed_->pop_back();
  } else if (key.size() == 1 && key[0] >= ' ' && key[0] <= '~') {
    *typed_ += key;
  }
}

std::vector<std::string> TerminalPlayer::picture(const History& history) const {
  const Viewport viewport = camera_.viewport();
  Raster raster = rasterize(history, viewport.window, viewport.zoom, history.view(),
                            mark_live_ && viewport.block_size == text_size);
  if (window_) {
    const auto [first, last] = viewport.outline(*window_);
    for (int y = 0; y < raster.height; ++y) {
      for (int x = 0; x < raster.width; ++x) {
        const Pixel at{viewport.corner.x + x * viewport.block_size,
                       viewport.corner.y + y * viewport.block_size};
        if (at.x < first.x || at.x >= last.x || at.y < first.y || at.y >= last.y)
          raster.row(y)[x] = ink::outside;
      }
    }
  }
  return painter_.rows(raster, viewport, camera_.screen());
}

std::string TerminalPlayer::status(const Playback& playback) const {
  const int zoom = camera_.viewport().zoom;
  return fmt::format("{} | {} | {}{}{}",
                     playback.is_playing ? "playing"
                     : playback.target   ? "working"
                                         : "paused",
                     playback.speed.to_string(), to_string(playback.history(view_).view()),
                     zoom != 0 ? fmt::format(" 1:2^{}", zoom) : "",
                     camera_.is_following() ? " | following" : "");
}

std::string TerminalPlayer::footer(const Playback& playback) const {
  if (typed_) return "Go to generation: " + *typed_ + '_';
  if (!playback.failure.empty()) return printable(playback.failure);
  if (!message_.empty()) return printable(message_);
  if (shows_help_) return "Any key goes back";
  const History history = playback.history(view_);
  if (history.view() == View::trail && history.since() != playback.start.generation())
    return "The trail begins at generation " + brief_number(history.since());
  return std::string{hints};
}

std::vector<std::string> TerminalPlayer::lines(const Playback& playback) {
  const World& world = playback.world;
  camera_.resize(picture_area());
  camera_.track(world);
  const int columns = camera_.screen().x / character_size.x;
  std::string counts =
      headline({.generation = world.generation(), .population = world.population()});
  counts.pop_back();
  std::vector<std::string> rows = picture(playback.history(view_));
  if (shows_help_) {
    std::vector<std::string> text;
    const std::string name = printable(world.info().name);
    for (const std::string_view line : split(help, '\n')) text.emplace_back(line);
    text.insert(text.end(), {"", fmt::format("  {}{}Rule {}", name, name.empty() ? "" : ", ",
                                             rule_with_suffix(world))});
    text.resize(rows.size());
    std::ranges::transform(text, rows.begin(),
                           [&](const std::string& line) { return row_of(line, "", columns); });
  }
  if (!shows_help_ && view_ == View::cells && world.rule().states() > 2)
    rows.back() = painter_.legend_row(world, columns);
  rows.insert(rows.begin(), row_of(counts, status(playback), columns));
  rows.push_back(row_of(footer(playback), "", columns));
  return rows;
}

}  // namespace lifelab::cli
