
#include "support/text.hpp"

#include <algorithm>
#include <array>

#include <lifelab/buffer.hpp>

#include "engine/range/range_counts.hpp"
#include "render/drawable.hpp"
#include "render/encoders/font.hpp"
#include "render/framing.hpp"
#include "render/raster/raster.hpp"
#include "support/big_math.hpp"
#include "support/poll.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {
namespace {

constexpr std::uint64_t most_picture_bytes = std::uint64_t{1} << 30;

/// `blank` is the padding that replaces a live cell's mark before a dead cell's count.
std::string text_of(Ink any, const PictureOptions& options, const std::string& blank) {
  const char mark = ink::mark(any);
  if (ink::has_dot(any)) return options.live + mark;
  return blank + (mark == '@' ? options.live : mark == '.' ? options.empty : std::string(1, mark));
}

std::string text_of_state(int state, const PictureOptions& options) {
  if (state == 0) return options.empty;
  return state == 1 && options.live != PictureOptions{}.live ? options.live : state_letters(state);
}

void check_length(std::uint64_t bytes) {
  if (bytes <= most_picture_bytes) return;
  throw Error(fmt::format("the picture could pass {}; choose a smaller window or shorter marks",
                          describe_bytes(most_picture_bytes)));
}

/// The counts of a range rule can have many digits, so each is padded to the width of the longest.
std::string table_of_counts(const std::vector<int>& counts, const Raster& raster,
                            const PictureOptions& options, const std::string& blank) {
  if (counts.empty()) return "";
  const auto [least, most] = std::ranges::minmax(counts);
  const std::size_t width = std::max(std::to_string(least).size(), std::to_string(most).size());
  check_length(std::uint64_t{width + options.live.size() + options.pad.size()} * counts.size());
  std::string text;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (i != 0) text += i % raster.width == 0 ? "\n" : options.pad;
    const Ink pixel = raster.pixels[i];
    text += ink::has_dot(pixel) ? options.live : blank;
    text += fmt::format("{:>{}}", pixel == ink::outside ? options.empty : std::to_string(counts[i]),
                        width);
  }
  return text;
}

Window window_for(const Drawable& drawable, const PictureOptions& options) {
  return options.window ? *options.window : default_window(drawable, options.view);
}

}  // namespace

std::string zoomed_picture(const Drawable& drawable, const Window& window, int zoom,
                           const PictureOptions& options) {
  const bool marks_live =
      options.mark_live && zoom == 0 && view_of(drawable, options.view) == View::neighbors;
  Raster raster = rasterize(drawable, window, zoom, options.view, marks_live);
  // Some rules have more states than there are inks, so use the states themselves.
  const World world = world_of(drawable);
  const bool shows_states =
      world.rule().states() > 2 && zoom == 0 && view_of(drawable, options.view) == View::cells;
  if (shows_states) to_buffer(world, window, raster.pixels);
  const std::string blank(marks_live ? font::characters_of(options.live).size() : 0, ' ');
  const std::uint64_t longest =
      blank.size() + std::max({options.live.size(), options.empty.size(), std::size_t{1}}) +
      options.pad.size();
  check_length(longest * raster.pixels.size());
  if (range_rule_of(world.rule()) != nullptr && zoom == 0 &&
      view_of(drawable, options.view) == View::neighbors)
    return table_of_counts(range_counts(world, window), raster, options, blank);
  std::array<std::string, ink::count> padded;  // each is made when it is first needed
  std::string text;
  for (int y = 0; y < raster.height; ++y) {
    poll_control(16);
    if (y != 0) text += '\n';
    for (const Ink pixel : raster.row(y)) {
      if (padded[pixel].empty()) {
        padded[pixel] =
            (shows_states ? text_of_state(pixel, options) : text_of(pixel, options, blank)) +
            options.pad;
      }
      text += padded[pixel];
    }
    text.resize(text.size() - options.pad.size());
  }
  return text;
}

std::string picture(const Drawable& drawable, const PictureOptions& options) {
  return zoomed_picture(drawable, window_for(drawable, options), 0, options);
}

std::string overview(const Drawable& drawable, const PictureOptions& options, int most_marks) {
  if (most_marks < 1) throw Error(fmt::format("a picture cannot have {} marks a side", most_marks));
  const Window window = window_for(drawable, options);
  const int zoom = zoom_to_fit(window, most_marks, most_marks);
  const World world = world_of(drawable);
  const std::string status =
      std::holds_alternative<Diff>(drawable)
          ? status_line(drawable)
          : fmt::format("Generation {}, Population {}", world.generation(), world.population());
  const std::string scale =
      zoom == 0 ? "" : fmt::format(", {0}x{0} cells a mark", power_of_two(zoom));
  return fmt::format("{}{}\n{}", status, scale, zoomed_picture(drawable, window, zoom, options));
}

}  // namespace lifelab
