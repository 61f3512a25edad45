#include "render/palette.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

/// Colors as 0xrrggbb.
struct Scheme {
  struct {
    unsigned dead, live, birth, death, outside, line, trail;
  } single;
  std::array<unsigned, 5> neighbors;
  std::array<unsigned, 4> age;
};

constexpr Scheme light{{0xffffff, 0x000000, 0x00ffff, 0xff0000, 0xdcdcdc, 0xaaaaaa, 0xb4d4f5},
                       {0x000000, 0x373737, 0x0000ff, 0x00ffff, 0xff0000},
                       {0xf5b800, 0xf0502d, 0xb5279e, 0x1c2fa8}};
constexpr Scheme dark{{0x10141c, 0xeef1f6, 0x2ee6d6, 0xff5a5f, 0x2a2f3a, 0x394150, 0x24497a},
                      {0x10141c, 0x4a5263, 0x3d6bff, 0x2ee6d6, 0xff5a5f},
                      {0xfff3a0, 0xff9a3c, 0xe0479e, 0x4a64f5}};
/// Blue against orange is safe for all common kinds of color blindness, and each color of a view
/// also has a distinct lightness.
constexpr Scheme accessible{{0xffffff, 0x000000, 0x56b4e9, 0xc85000, 0xdcdcdc, 0xaaaaaa, 0x56b4e9},
                            {0x000000, 0x404040, 0x0072b2, 0xf0e442, 0xe88400},
                            {0xdcc320, 0x35a779, 0x31688e, 0x2a0040}};

/// The strength of the sparsest shade: one cell must be visible at any zoom.
constexpr double faintest = 0.4;

Color blend(Color from, Color to, double share) {
  const auto between = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {between(from.red, to.red), between(from.green, to.green), between(from.blue, to.blue)};
}

/// The color at `place` on a scale whose stops are at 0, 1, 2 and so on.
Color on_scale(std::span<const Color> stops, double place) {
  const auto stop = static_cast<std::size_t>(place);
  return blend(stops[stop], stops[std::min(stop + 1, stops.size() - 1)], place - std::floor(place));
}

std::vector<Color> own_or(const std::vector<Color>& own, std::span<const unsigned> usual,
                          std::size_t most, std::string_view name) {
  if (own.size() > most)
    throw Error(fmt::format("{} takes at most {} colors, not {}", name, most, own.size()));
  if (!own.empty()) return own;
  std::vector<Color> colors(usual.size());
  std::ranges::transform(usual, colors.begin(), color_of);
  return colors;
}

int lightness(Color color) { return 3 * color.red + 6 * color.green + color.blue; }

/// A color far from the earlier ones, and neither light nor dark. The hue advances by the golden
/// angle.
Color distinct_color(int number) {
  const auto part = [&](double third) {
    constexpr double golden_angle = 2.39996;
    constexpr double third_of_circle = 2.0944;
    return static_cast<std::uint8_t>(
        140 + 105 * std::cos(number * golden_angle - third * third_of_circle));
  };
  return {part(0), part(1), part(2)};
}

/// The color of a state from 2 up. Dying states use the age colors.
Color color_of_state(int state, const RuleDefinition& rule, const Palette& colors) {
  if (const auto own = rule.colors.find(state); own != rule.colors.end())
    return color_of(own->second);
  if (!rule.has_dying_states()) return distinct_color(state - 2);
  const double place = (state - 1.0) / (rule.states - 1) * (ink::ages.size() - 1.0);
  return on_scale(std::span{colors}.subspan(ink::age), place);
}

/// Sets the colors of states 0 and 1.
void set_dead_and_live(Palette& colors, const Colors& own, const RuleDefinition& rule) {
  for (const auto& [state, chosen] :
       {std::pair{ink::dead, own.dead}, std::pair{ink::live, own.live}}) {
    if (rule.colors.contains(state)) colors[state] = color_of(rule.colors.at(state));
    if (state < own.states.size()) colors[state] = own.states[state];
    colors[state] = chosen.value_or(colors[state]);
    // The theme's color for live cells might not show on the rule's background.
    if (state == ink::dead && rule.colors.contains(0))
      colors[ink::live] = color_of(lightness(colors[state]) < 1275 ? 0xffffff : 0x000000);
  }
}

}  // namespace

bool has_own_color(const Rule& rule, int state) {
  return RuleDefinition::of(rule).colors.contains(state);
}

Color color_of(unsigned rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

Palette palette(Theme theme, const Colors& own, const Rule& rule) {
  const Scheme& scheme = theme == Theme::light ? light : theme == Theme::dark ? dark : accessible;
  Palette colors;
  colors[ink::paper] = colors[ink::dead] = color_of(scheme.single.dead);
  colors[ink::text] = colors[ink::live] = color_of(scheme.single.live);
  set_dead_and_live(colors, own, RuleDefinition::of(rule));
  colors[ink::birth] = own.birth.value_or(color_of(scheme.single.birth));
  colors[ink::death] = own.death.value_or(color_of(scheme.single.death));
  colors[ink::trail] = own.trail.value_or(color_of(scheme.single.trail));
  colors[ink::outside] = own.outside.value_or(color_of(scheme.single.outside));
  colors[ink::line] = own.lines.value_or(color_of(scheme.single.line));
  const auto counts = own_or(own.neighbors, scheme.neighbors, 9, "neighbors");
  for (std::size_t count = 0; count <= 8; ++count)
    colors[ink::neighbors + count] = colors[ink::neighbors + count + ink::dot] =
        counts[std::min(count, counts.size() - 1)];
  const auto stops = own_or(own.age, scheme.age, ink::ages.size(), "age");
  for (std::size_t i = 0; i < ink::ages.size(); ++i) {
    const double place = static_cast<double>(i * (stops.size() - 1)) / (ink::ages.size() - 1.0);
    colors[ink::age + i] = on_scale(stops, place);
  }
  const auto states = own_or(own.states, {}, most_states, "states");
  const auto inks = ink::of_states(rule);
  for (int state = rule.states() - 1; state >= 2; --state) {
    colors[inks[state]] = state < std::ssize(states)
                              ? states[state]
                              : color_of_state(state, RuleDefinition::of(rule), colors);
  }
  for (const Ink solid : {ink::live, ink::birth, ink::death}) {
    for (int level = 0; level < ink::shades; ++level) {
      const double strength = std::lerp(faintest, 1.0, level / (ink::shades - 1.0));
      colors[ink::shade(solid, level)] = blend(colors[ink::dead], colors[solid], strength);
    }
  }
  return colors;
}

Ink dot_on(Ink cell, const Palette& colors) {
  const auto contrast = [&](Ink dot) {
    return std::abs(lightness(colors[dot]) - lightness(colors[ink::without_dot(cell)]));
  };
  return contrast(ink::paper) > contrast(ink::text) ? ink::paper : ink::text;
}

std::string to_hex(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

}  // namespace lifelab
