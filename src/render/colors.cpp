#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include <lifelab/colors.hpp>

#include "render/palette.hpp"
#include "support/text.hpp"

namespace lifelab {

Color color_named(std::string_view text) {
  constexpr auto names = std::to_array<std::string_view>(
      {"black", "silver", "gray", "white", "maroon", "red", "purple", "magenta", "green", "lime",
       "olive", "yellow", "navy", "blue", "teal", "cyan", "orange"});
  constexpr std::array<unsigned, names.size()> values{
      0x000000, 0xc0c0c0, 0x808080, 0xffffff, 0x800000, 0xff0000, 0x800080, 0xff00ff, 0x008000,
      0x00ff00, 0x808000, 0xffff00, 0x000080, 0x0000ff, 0x008080, 0x00ffff, 0xffa500};
  text = trim(text);
  std::string digits{text.substr(text.starts_with('#') ? 1 : 0)};
  if (digits.size() == 3)
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  unsigned rgb = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.size() == 6 && std::from_chars(digits.data(), end, rgb, 16).ptr == end)
    return color_of(rgb);
  return color_of(
      values[choose(text, names, quote(text) + " is not a color; give #rrggbb, #rgb,")]);
}

void set_colors(Colors& colors, std::string_view name, std::span<const Color> values) {
  constexpr auto names =
      std::to_array<std::string_view>({"live", "dead", "birth", "death", "trail", "lines",
                                       "outside", "neighbors", "age", "states"});
  constexpr std::array singles{&Colors::live,  &Colors::dead,  &Colors::birth,  &Colors::death,
                               &Colors::trail, &Colors::lines, &Colors::outside};
  constexpr std::array lists{&Colors::neighbors, &Colors::age, &Colors::states};
  const std::size_t field = choose(name, names, "nothing is called " + quote(name) + "; color");
  const bool is_single = field < singles.size();
  if (values.empty() || (is_single && values.size() > 1)) {
    throw Error(fmt::format("{} takes one color{}, not {}", names[field],
                            is_single ? "" : " or more", values.size()));
  }
  if (is_single) {
    colors.*singles[field] = values.front();
  } else {
    (colors.*lists[field - singles.size()]).assign(values.begin(), values.end());
    palette(Theme::light, colors);  // rejects a list that is too long
  }
}

}  // namespace lifelab
