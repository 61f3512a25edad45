#include "format/pattern.hpp"

#include <fmt/core.h>

#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/window.hpp"

namespace lifelab {

ReadAs ReadAs::named(std::string_view text, std::optional<std::int64_t> width) {
  const std::string kind = to_lower(text);
  if (kind.empty() || kind == "pairs" || kind == "board" || kind == "drawing" || kind == "photo")
    return {kind == "pairs", kind == "board", "", kind == "drawing", kind == "photo", width};
  if (std::string_view mark = text; consume(mark, "board:") && !mark.empty())
    return {.is_board = true, .live_mark = std::string{mark}, .width = width};
  throw Error(quote(text) +
              " is not a way to read a file; choose pairs, board, or board:X if X is the live "
              "mark, or for an image drawing or photo");
}

void ReadAs::refuse_image_choices(const std::string& name) const {
  if (!width && !is_drawing && !is_photo) return;
  throw Error(fmt::format("{}: only a PNG or JPEG image can be {}", printable(name),
                          width ? "scaled to a width" : "read as a drawing or photo"));
}

std::optional<Window> Pattern::extent() const {
  const auto bounds = world.bounds();
  const bool frame_is_true =
      frame && frame->width > 0 && frame->height > 0 && (!bounds || encloses(*frame, *bounds));
  return frame_is_true ? frame : bounds;
}

World Pattern::on(const Grid& target, const WarningHandler& on_warning) const {
  const auto area = target.window();
  const auto drawn = area ? extent() : std::nullopt;
  if (!area || !drawn || drawn->width != area->width || drawn->height != area->height ||
      (is_placed && world.cropped(*area).population() == world.population())) {
    return world.on(target, {.on_warning = on_warning});
  }
  const Offset shift{area->x - drawn->x, area->y - drawn->y};
  if (on_warning && shift != Offset{}) {
    on_warning(fmt::format("the pattern is centred to fill {} (moved by {},{})", target.to_string(),
                           shift.dx, shift.dy));
  }
  return world.moved(shift).on(target);
}

}  // namespace lifelab
