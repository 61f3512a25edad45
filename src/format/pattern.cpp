#include "format/pattern.hpp"

#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/window.hpp"

namespace lifelab {

ReadAs ReadAs::named(std::string_view text) {
  const std::string kind = to_lower(text);
  if (kind == "pairs" || kind == "board") return {kind == "pairs", kind == "board"};
  if (std::string_view mark = text; consume(mark, "board:") && !mark.empty())
    return {.is_board = true, .live_mark = std::string{mark}};
  throw Error(
      quote(text) +
      " is not a way to read a file; choose pairs, board, or board:X if X is the live mark");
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
