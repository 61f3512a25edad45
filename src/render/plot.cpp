#include <algorithm>
#include <cmath>

#include <lifelab/plot.hpp>

#include "format/streams/output_file.hpp"
#include "render/axis.hpp"
#include "render/encoders/encoders.hpp"
#include "render/encoders/font.hpp"
#include "render/legend.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

// The image, and the edges of the area between the axes, in pixels.
constexpr int width = 800;
constexpr int height = 480;
constexpr int left = 110;
constexpr int right = width - 45;
constexpr int top = 50;
constexpr int bottom = height - 65;
// The line of the legend, and the length of a stroke in it.
constexpr int key_y = top - 9;
constexpr int key_length = 14;

constexpr Ink curve_ink = ink::neighbors + 2;

struct Point {
  double x;
  double y;
};

/// The population of one state.
struct StateCurve {
  LegendEntry entry;
  std::vector<Sample> series;
};

/// Curves for the states with the highest peak populations, as many as can be told apart.
std::vector<StateCurve> state_curves(std::span<const Sample> series, const PlotOptions& options) {
  constexpr std::size_t most_curves = 6;
  if (!options.populations.empty() && options.populations.size() != series.size()) {
    throw Error(fmt::format("the plot has {} samples, but the populations of {}", series.size(),
                            options.populations.size()));
  }
  std::map<int, BigInt> peaks;
  for (const auto& populations : options.populations) {
    for (const auto& [state, count] : populations) {
      if (state > 0 && state < options.rule.states()) peaks[state] = std::max(peaks[state], count);
    }
  }
  while (peaks.size() > most_curves)
    peaks.erase(std::ranges::min_element(peaks, {}, [](const auto& peak) { return peak.second; }));
  std::vector<StateCurve> curves;
  for (const auto& [state, peak] : peaks) {
    curves.push_back({state_entry(options.rule, state), {series.begin(), series.end()}});
    for (std::size_t i = 0; i < series.size(); ++i) {
      const auto& populations = options.populations[i];
      curves.back().series[i].population = populations.contains(state) ? populations.at(state) : 0;
    }
  }
  return curves;
}

/// The samples of all the curves, which the axes must hold.
std::vector<Sample> all_samples(std::span<const Sample> series,
                                std::span<const StateCurve> states) {
  std::vector<Sample> all{series.begin(), series.end()};
  for (const StateCurve& state : states)
    all.insert(all.end(), state.series.begin(), state.series.end());
  return all;
}

PlotAxis axis_for(std::span<const Sample> series, BigInt Sample::*member, bool is_logarithmic) {
  std::optional<std::pair<BigInt, BigInt>> range;
  for (const Sample& sample : series) {
    const BigInt& value = sample.*member;
    if (is_logarithmic && value <= 0) continue;
    range = range ? std::pair{std::min(range->first, value), std::max(range->second, value)}
                  : std::pair{value, value};
  }
  const auto [least, most] = range.value_or(std::pair{BigInt{1}, BigInt{1}});
  const bool is_population = member == &Sample::population;
  if (is_logarithmic) return PlotAxis::logarithmic(least, most, is_population);
  return PlotAxis::linear(is_population ? std::min(least, BigInt{}) : least, most, is_population);
}

/// Both ends must lie in the area between the axes.
void draw_line(Raster& canvas, const Point& from, const Point& to, int thickness, Ink with) {
  const int steps =
      1 + static_cast<int>(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
  for (int i = 0; i <= steps; ++i) {
    const double share = static_cast<double>(i) / steps;
    canvas.fill(static_cast<int>(std::lerp(from.x, to.x, share)),
                static_cast<int>(std::lerp(from.y, to.y, share)), thickness, thickness, with);
  }
}

/// `at` is halfway up the text, and at its start, middle or end for an `anchor` of 0, 0.5 or 1.
void draw_text(Raster& canvas, const Point& at, double anchor, int scale, std::string_view text) {
  const auto length = static_cast<double>(font::characters_of(text).size() * font::advance * scale);
  font::draw(canvas, std::max(static_cast<int>(at.x - anchor * length), 0),
             static_cast<int>(at.y) - font::ascent * scale / 2, scale, text);
}

class Plot {
 public:
  Plot(std::span<const Sample> series, const PlotOptions& options)
      : series_(series),
        states_(state_curves(series, options)),
        x_(axis_for(series, &Sample::generation, options.log_x)),
        y_(axis_for(
            states_.empty() ? series : std::span<const Sample>{all_samples(series, states_)},
            &Sample::population, options.log_y)) {
    if (series.empty()) throw Error("a plot needs at least one sample");
  }

  /// A line across the area for each tick.
  [[nodiscard]] std::string grid_outline() const {
    std::string outline;
    for (const auto& tick : x_.ticks())
      outline += fmt::format("M{:.1f} {}V{}", x_of(tick.value), top, bottom);
    for (const auto& tick : y_.ticks())
      outline += fmt::format("M{} {:.1f}H{}", left, y_of(tick.value), right);
    return outline;
  }

  /// A state's curve has an outline, since the rule's color may match the background.
  [[nodiscard]] std::string state_elements(const Palette& colors) const {
    std::string elements;
    for_each_key([&](const LegendEntry& entry, double x, std::span<const Sample> series) {
      const std::string outline =
          curve_outline(series) + fmt::format("M{:.1f},{}h{}", x, key_y, key_length);
      for (const auto& [with, thickness] : {std::pair{ink::line, 2.6}, std::pair{entry.ink, 1.6}}) {
        elements += fmt::format(
            "<path fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\" "
            "d=\"{}\"/>\n",
            to_hex(colors[with]), thickness, outline);
      }
      elements += fmt::format(
          "<text x=\"{:.1f}\" y=\"{}\" text-anchor=\"start\" font-size=\"11\">{}</text>\n",
          x + key_length + 4, key_y + 4, escape(entry.label));
    });
    return elements;
  }

  [[nodiscard]] std::string curve_outline(std::span<const Sample> series) const {
    std::string outline;
    for (const auto& piece : curve(series)) {
      outline += 'M';
      for (const auto& [x, y] : piece) outline += fmt::format("{:.1f},{:.1f} ", x, y);
    }
    return outline;
  }

  [[nodiscard]] std::string labels() const {
    std::string elements;
    for (const auto& tick : x_.ticks()) elements += label(tick, x_of(tick.value), bottom + 24, "");
    for (const auto& tick : y_.ticks())
      elements += label(tick, left - 8, y_of(tick.value) + 5, R"( text-anchor="end")");
    return elements + fmt::format(R"svg(<text x="{}" y="{}" font-size="15">{}</text>
<text transform="translate(26 {}) rotate(-90)" font-size="15">Population</text>
)svg",
                                  (left + right) / 2, height - 14, x_name(), (top + bottom) / 2);
  }

  /// The same drawing in pixels, with the bitmap font.
  [[nodiscard]] Raster raster(const std::string& title) const {
    Raster canvas{width, height, ink::paper};
    for (const auto& tick : x_.ticks()) {
      const double x = x_of(tick.value);
      draw_line(canvas, {x, top}, {x, bottom}, 1, ink::outside);
      draw_text(canvas, {x, bottom + 16}, 0.5, 1, plain_label(tick));
    }
    for (const auto& tick : y_.ticks()) {
      const double y = y_of(tick.value);
      draw_line(canvas, {left, y}, {right, y}, 1, ink::outside);
      draw_text(canvas, {left - 8, y}, 1, 1, plain_label(tick));
    }
    draw_line(canvas, {left, top}, {left, bottom}, 1, ink::text);
    draw_line(canvas, {left, bottom}, {right, bottom}, 1, ink::text);
    draw_curve(canvas, series_, 2, curve_ink);
    for_each_key([&](const LegendEntry& entry, double x, std::span<const Sample> series) {
      for (const auto& [with, thickness] : {std::pair{ink::line, 3}, std::pair{entry.ink, 2}}) {
        draw_curve(canvas, series, thickness, with);
        draw_line(canvas, {x, key_y}, {x + key_length, key_y}, thickness, with);
      }
      draw_text(canvas, {x + key_length + 6, key_y}, 0, 1, entry.label);
    });
    draw_text(canvas, {(left + right) / 2.0, 14}, 0.5, 2, title);
    draw_text(canvas, {(left + right) / 2.0, height - 22}, 0.5, 2, x_name());
    draw_text(canvas, {8, top - 16}, 0, 2, "Population");
    return canvas;
  }

 private:
  /// Calls `draw(entry, x, series)` for each legend entry. A single curve has no legend.
  template <typename Draw>
  void for_each_key(const Draw& draw) const {
    if (states_.empty()) return;
    draw({curve_ink, "all"}, left + 30, {});
    const double room = (right - left - 90.0) / static_cast<double>(states_.size());
    for (double x = left + 90; const auto& [entry, series] : states_) {
      const auto most = static_cast<std::size_t>((room - key_length - 8) / font::advance);
      const auto characters = font::characters_of(entry.label);
      std::string label;
      for (std::size_t i = 0; i < std::min(most, characters.size()); ++i) label += characters[i];
      draw({entry.ink, label}, x, series);
      x += room;
    }
  }

  void draw_curve(Raster& canvas, std::span<const Sample> series, int thickness, Ink with) const {
    for (const auto& piece : curve(series)) {
      for (std::size_t i = 1; i < piece.size(); ++i)
        draw_line(canvas, piece[i - 1], piece[i], thickness, with);
    }
  }

  [[nodiscard]] double x_of(const BigInt& value) const {
    return std::lerp(left, right, x_.place(value));
  }
  [[nodiscard]] double y_of(const BigInt& value) const {
    return std::lerp(bottom, top, y_.place(value));
  }

  [[nodiscard]] std::string x_name() const {
    if (x_.origin() == 0) return "Generation";
    return "Generations since " + abbreviate(x_.origin().to_string());
  }

  /// It breaks into pieces where a logarithmic axis cannot show a sample.
  [[nodiscard]] std::vector<std::vector<Point>> curve(std::span<const Sample> series) const {
    std::vector<std::vector<Point>> pieces;
    std::vector<Point> piece;
    for (const Sample& sample : series) {
      if (x_.can_show(sample.generation) && y_.can_show(sample.population)) {
        piece.push_back({x_of(sample.generation), y_of(sample.population)});
      } else if (!piece.empty()) {
        pieces.push_back(thinned(std::exchange(piece, {})));
      }
    }
    if (!piece.empty()) pieces.push_back(thinned(piece));
    return pieces;
  }

  /// Of all the points in half a pixel's width, only the highest and the lowest can be seen.
  static std::vector<Point> thinned(const std::vector<Point>& points) {
    std::vector<Point> kept{points.front()};
    for (auto first = points.begin(); first != points.end();) {
      const auto end = std::find_if(
          first, points.end(), [&](const Point& at) { return std::abs(at.x - first->x) >= 0.5; });
      const auto [lowest, highest] = std::ranges::minmax_element(first, end, {}, &Point::y);
      kept.push_back(*std::min(lowest, highest));
      if (lowest != highest) kept.push_back(*std::max(lowest, highest));
      first = end;
    }
    kept.push_back(points.back());
    return kept;
  }

  static std::string plain_label(const PlotAxis::Tick& tick) {
    return tick.exponent.empty() ? tick.label : tick.label + '^' + tick.exponent;
  }

  static std::string label(const PlotAxis::Tick& tick, double x, double y,
                           std::string_view attributes) {
    const std::string raised =
        tick.exponent.empty()
            ? ""
            : fmt::format(R"(<tspan dy="-6" font-size="10">{}</tspan>)", tick.exponent);
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\"{}>{}{}</text>\n", x, y, attributes,
                       tick.label, raised);
  }

  std::span<const Sample> series_;
  std::vector<StateCurve> states_;
  PlotAxis x_;
  PlotAxis y_;
};

}  // namespace

std::string plot(std::span<const Sample> series, const PlotOptions& options) {
  const Plot drawing{series, options};
  const Palette colors = palette(options.theme, {}, options.rule);
  const std::string title = abbreviate(options.title);
  return open_svg(width, height, title.empty() ? "Population against generation" : title,
                  colors[ink::paper]) +
         fmt::format(R"(<path fill="none" stroke="{0}" d="{1}"/>
<path fill="none" stroke="{2}" d="M{3} {4}V{5}H{6}"/>
<path fill="none" stroke="{7}" stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round" d="{8}"/>
<g fill="{2}" font-family="sans-serif" font-size="13" text-anchor="middle">
<text x="{9}" y="30" font-size="17">{10}</text>
{11}</g>
</svg>
)",
                     to_hex(colors[ink::outside]), drawing.grid_outline(),
                     to_hex(colors[ink::text]), left, top, bottom, right, to_hex(colors[curve_ink]),
                     drawing.curve_outline(series), (left + right) / 2, escape(title),
                     drawing.labels() + drawing.state_elements(colors));
}

std::string plot_png(std::span<const Sample> series, const PlotOptions& options) {
  return to_png(Plot{series, options}.raster(abbreviate(options.title)),
                palette(options.theme, {}, options.rule));
}

void save_plot(std::span<const Sample> series, const std::filesystem::path& path,
               const PlotOptions& options) {
  check_plot_extension(path);
  save_bytes(path, plot(series, options));
}

}  // namespace lifelab
