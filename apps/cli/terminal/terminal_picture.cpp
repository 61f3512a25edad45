#include "cli/terminal/terminal_picture.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "render/encoders/font.hpp"
#include "render/legend.hpp"
#include "support/environment.hpp"

namespace lifelab::cli {
namespace {

constexpr std::string_view beyond_the_edge = "░";

/// The other inks are backgrounds.
bool is_drawn(Ink ink) {
  return ink != ink::dead && ink != ink::outside && ink != ink::neighbors && ink != ink::trail;
}

/// Without a theme, the terminal's own colors may be light on dark or dark on light.
Palette terminal_palette(std::optional<Theme> theme, Colors colors, const Rule& rule) {
  constexpr unsigned middling_blue = 0x5b87b5;
  if (!theme && !colors.trail) colors.trail = color_of(middling_blue);
  if (!theme && colors.age.empty())
    colors.age = {color_of(0xf5b800), color_of(0xf0502d), color_of(0xc030b0), color_of(0x4a64f5)};
  return palette(theme.value_or(Theme::light), colors, rule);
}

bool is_light(Color color) { return 3 * color.red + 6 * color.green + color.blue > 1100; }

/// The nearest of a 256-color terminal's grays, or of its cube of colors.
int indexed(Color color) {
  const auto [low, high] = std::minmax({color.red, color.green, color.blue});
  if (high - low < 32 && high > 8 && low < 240) return 232 + std::min((low + high) / 20, 23);
  const auto level = [](int value) { return value < 48 ? 0 : std::max((value - 35) / 40, 1); };
  return 16 + 36 * level(color.red) + 6 * level(color.green) + level(color.blue);
}

}  // namespace

TerminalPainter::TerminalPainter(std::optional<Theme> theme, Colors colors, const Rule& rule)
    : has_color_(environment_variable("NO_COLOR").empty()),
      has_true_color_(environment_variable("COLORTERM") == "truecolor" ||
                      environment_variable("COLORTERM") == "24bit"),
      has_theme_(theme || has_own_color(rule, 0) || !colors.states.empty()),
      rule_(rule),
      colors_(std::move(colors)),
      palette_(terminal_palette(theme, colors_, rule)) {}

bool TerminalPainter::is_own(Ink ink) const {
  return !has_color_ || (!has_theme_ && ((ink == ink::dead && !colors_.dead) ||
                                         (ink == ink::live && !colors_.live) ||
                                         (ink == ink::outside && !colors_.outside)));
}

std::string TerminalPainter::color_code(Ink ink, int layer) const {
  if (is_own(ink)) return "";
  const Color color = palette_[ink];
  if (!has_true_color_) return fmt::format(";{};5;{}", layer, indexed(color));
  return fmt::format(";{};2;{};{};{}", layer, color.red, color.green, color.blue);
}

std::string TerminalPainter::style_of(const Character& character) const {
  std::string front = color_code(character.front, 38);
  // A mark on its own color is black or white, whichever can be read.
  if (character.front == character.back && !front.empty())
    front = is_light(palette_[character.back]) ? ";38;5;16" : ";38;5;231";
  return (character.is_faint && has_color_ ? ";2" : "") + front + color_code(character.back, 48);
}

TerminalPainter::Character TerminalPainter::text_mark(Ink ink) const {
  if (ink == ink::outside) return {.text = " ", .back = ink};
  std::string mark(1, ink == ink::live && rule_.states() > 2 ? 'A' : ink::mark(ink));
  if (ink >= ink::state && rule_.states() > ink::unshared_states)
    mark[0] = '#';  // it may be shared
  if (ink <= ink::live) return {.text = mark, .is_faint = ink == ink::dead};
  return {.text = mark, .front = ink, .back = ink, .is_faint = !is_drawn(ink)};
}

TerminalPainter::Character TerminalPainter::half_blocks(Ink top, Ink bottom) const {
  if (is_own(top) && is_own(bottom)) {
    if (top == ink::outside && bottom == top)
      return {.text = std::string{beyond_the_edge}, .is_faint = true};
    constexpr std::array blocks{" ", "▀", "▄", "█"};
    return {blocks[(is_drawn(top) ? 1 : 0) + (is_drawn(bottom) ? 2 : 0)]};
  }
  if (top == bottom) return {.text = " ", .back = top};
  // The terminal's own foreground can only be in front, and its background only behind.
  const bool top_in_front = is_own(top) ? is_drawn(top) : !(is_own(bottom) && is_drawn(bottom));
  return top_in_front ? Character{"▀", top, bottom} : Character{"▄", bottom, top};
}

TerminalPainter::Character TerminalPainter::braille(const std::array<Ink, 8>& dots) const {
  constexpr std::array bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  int pattern = 0;
  Ink strongest = ink::dead;
  Ink back = ink::outside;
  for (std::size_t i = 0; i < dots.size(); ++i) {
    if (dots[i] != ink::outside)
      back = dots[i] >= ink::neighbors && dots[i] < ink::trail ? ink::neighbors : ink::dead;
    if (!is_drawn(dots[i])) continue;
    pattern |= bits[i];
    strongest = std::max(strongest, ink::solid(dots[i]));
  }
  const auto count = [&](Ink solid) { return std::ranges::count(dots, solid, ink::solid); };
  if (count(ink::birth) > count(ink::death)) strongest = ink::birth;
  if (count(ink::trail) != 0) back = ink::trail;
  if (pattern == 0) return half_blocks(back, back);
  // U+2800 and the pattern, in UTF-8.
  return {
      {'\xe2', static_cast<char>(0xa0 | pattern >> 6), static_cast<char>(0x80 | (pattern & 63))},
      strongest,
      back};
}

std::string TerminalPainter::legend_row(const World& world, int columns) const {
  std::string row;
  for (const auto& [ink, label] : legend(world, View::cells)) {
    columns -= static_cast<int>(font::characters_of(label).size()) + 4;
    if (columns < 0) break;
    const Character mark = text_mark(ink);
    row += fmt::format("\x1b[0{}m{}\x1b[0m {}  ", style_of(mark), mark.text, label);
  }
  return row + "\x1b[K";
}

std::vector<std::string> TerminalPainter::rows(const Raster& raster, const Viewport& viewport,
                                               const Pixel& screen) const {
  const int size = viewport.block_size;
  // A character cannot be split, so the first mark is shown whole.
  const auto at = [&](int x, int y) { return raster.row(y / size)[x / size]; };
  const auto character_at = [&](int x, int y) {
    if (size == half_block_size) return half_blocks(at(x, y), at(x, y + 2));
    if (size == text_size) {
      Character mark = text_mark(ink::without_dot(at(x, y)));
      if (x % size != 0) mark.text = ink::has_dot(at(x, y)) ? "•" : " ";
      return mark;
    }
    std::array<Ink, 8> dots{};
    for (int i = 0; i < 8; ++i) dots[i] = at(x + i % 2, y + i / 2);
    return braille(dots);
  };
  // Only a border is drawn outside a grid, since a screenful would distract.
  const auto is_near_grid = [&](int x, int y) {
    const auto [across, down] = character_size;
    for (int v = std::max(y - down, 0); v < std::min(y + 2 * down, screen.y); ++v) {
      for (int u = std::max(x - across, 0); u < std::min(x + 2 * across, screen.x); ++u) {
        if (at(u, v) != ink::outside) return true;
      }
    }
    return false;
  };
  std::vector<std::string> lines;
  for (int y = 0; y < screen.y; y += character_size.y) {
    std::string& line = lines.emplace_back();
    std::string style;
    for (int x = 0; x < screen.x; x += character_size.x) {
      Character character = character_at(x, y);
      if (character.text == beyond_the_edge && !is_near_grid(x, y)) character = {" "};
      if (std::string wanted = style_of(character); wanted != style) {
        style = std::move(wanted);
        line += "\x1b[0" + style + 'm';
      }
      line += character.text;
    }
    if (!style.empty()) line += "\x1b[0m";
  }
  return lines;
}

}  // namespace lifelab::cli
