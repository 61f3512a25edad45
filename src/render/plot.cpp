#include <algorithm>
#include <array>
#include <cmath>

#include <lifelab/plot.hpp>

#include "format/streams/output_file.hpp"
#include "render/axis.hpp"
#include "render/encoders/encoders.hpp"
#include "render/encoders/font.hpp"
#include "render/legend.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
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
// The legend goes below all that, in rows.
constexpr int keys_in_row = 3;
constexpr int key_width = (width - 20) / keys_in_row;
constexpr int key_height = 24;
constexpr int key_length = 20;  // of its stroke
constexpr std::size_t longest_label = (key_width - key_length - 10) / (2 * font::advance);

constexpr Ink curve_ink = ink::neighbors + 2;
/// For several worlds. These show on both light and dark paper, and are reused in turn.
constexpr std::array world_colors{0x2f6fdeU, 0xe8710aU, 0x119c6eU, 0xd43f8dU, 0x56b4e9U,
                                  0x9558d6U, 0xb8a000U, 0x9a5b34U, 0x808890U, 0xe03030U};

struct Point {
  double x;
  double y;
};

struct PlotLine {
  LegendEntry entry;
  std::vector<Sample> series;
  /// A state's line has an outline, since the rule's color may match the background.
  bool has_outline = false;
};

/// Curves for the states with the highest peak populations, as many as can be told apart.
std::vector<PlotLine> state_curves(std::span<const Sample> series, const PlotOptions& options) {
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
  std::vector<PlotLine> curves;
  for (const auto& [state, peak] : peaks) {
    curves.push_back({state_entry(options.rule, state), {series.begin(), series.end()}, true});
    for (std::size_t i = 0; i < series.size(); ++i) {
      const auto& populations = options.populations[i];
      curves.back().series[i].population = populations.contains(state) ? populations.at(state) : 0;
    }
  }
  return curves;
}

std::vector<PlotLine> lines_for(std::span<const Curve> curves, const PlotOptions& options) {
  if (curves.empty() || curves.size() > limits::panels)
    throw Error(fmt::format("a plot holds 1 to {} worlds, not {}", limits::panels, curves.size()));
  if (std::ranges::any_of(curves, [](const Curve& curve) { return curve.series.empty(); }))
    throw Error("a plot needs at least one sample");
  if (curves.size() == 1) {
    std::vector<PlotLine> lines = state_curves(curves[0].series, options);
    lines.insert(lines.begin(), {{curve_ink, "all"}, curves[0].series});
    return lines;
  }
  if (!options.populations.empty()) throw Error("a plot of several worlds cannot show states");
  std::vector<PlotLine> lines;
  for (const auto& [label, series] : curves) {
    const auto color = static_cast<Ink>(ink::state + lines.size() % world_colors.size());
    lines.push_back({{color, printable(label)}, series});
  }
  return lines;
}

std::string key_label(const std::string& label) {
  const auto characters = font::characters_of(label);
  if (characters.size() <= longest_label) return label;
  // Names of files and runs often differ only at their ends.
  const auto offset = [&](std::size_t i) { return characters[i].data() - label.data(); };
  constexpr std::size_t kept = (longest_label - 2) / 2;
  return label.substr(0, offset(kept)) + ".." + label.substr(offset(characters.size() - kept));
}

PlotAxis axis_for(std::span<const PlotLine> lines, BigInt Sample::*member, bool is_logarithmic) {
  std::optional<std::pair<BigInt, BigInt>> range;
  for (const PlotLine& line : lines) {
    for (const Sample& sample : line.series) {
      const BigInt& value = sample.*member;
      if (is_logarithmic && value <= 0) continue;
      range = range ? std::pair{std::min(range->first, value), std::max(range->second, value)}
                    : std::pair{value, value};
    }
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
  Plot(std::span<const Curve> curves, const PlotOptions& options)
      : lines_(lines_for(curves, options)),
        colors_(palette(options.theme, {}, options.rule)),
        title_(abbreviate(options.title)),
        x_(axis_for(lines_, &Sample::generation, options.log_x)),
        y_(axis_for(lines_, &Sample::population, options.log_y)) {
    if (curves.size() > 1)
      std::ranges::transform(world_colors, colors_.begin() + ink::state, color_of);
  }

  [[nodiscard]] std::string svg() const {
    return open_svg(width, full_height(), title_.empty() ? "Population against generation" : title_,
                    colors_[ink::paper]) +
           fmt::format(R"(<path fill="none" stroke="{0}" d="{1}"/>
<path fill="none" stroke="{2}" d="M{3} {4}V{5}H{6}"/>
<g fill="{2}" font-family="sans-serif" font-size="13" text-anchor="middle">
<text x="{7}" y="30" font-size="17">{8}</text>
{9}</g>
</svg>
)",
                       to_hex(colors_[ink::outside]), grid_outline(), to_hex(colors_[ink::text]),
                       left, top, bottom, right, (left + right) / 2, escape(title_),
                       labels() + line_elements());
  }

  [[nodiscard]] std::string png() const { return to_png(raster(), colors_); }

 private:
  /// A single line has no legend.
  [[nodiscard]] bool has_legend() const { return lines_.size() > 1; }
  /// The left end of a line's stroke in the legend.
  static Point key_of(std::size_t line) {
    const std::size_t row = line / keys_in_row;
    return {20 + static_cast<double>(line % keys_in_row * key_width),
            height + (static_cast<double>(row) + 0.5) * key_height};
  }
  [[nodiscard]] int full_height() const {
    return has_legend() ? static_cast<int>(key_of(lines_.size() - 1).y) + key_height : height;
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

  [[nodiscard]] std::string line_elements() const {
    std::string elements;
    for (std::size_t i = 0; const auto& [entry, series, has_outline] : lines_) {
      std::string outline = curve_outline(series);
      if (const Point key = key_of(i++); has_legend()) {
        outline += fmt::format("M{},{}h{}", key.x, key.y, key_length);
        elements += fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"start\">{}</text>\n",
                                key.x + key_length + 6, key.y + 4, escape(key_label(entry.label)));
      }
      const auto stroke = [&](Ink with, double thickness) {
        elements += fmt::format(
            "<path fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\" "
            "stroke-linecap=\"round\" d=\"{}\"/>\n",
            to_hex(colors_[with]), thickness, outline);
      };
      if (has_outline) stroke(ink::line, 2.6);
      stroke(entry.ink, 1.6);
    }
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
  [[nodiscard]] Raster raster() const {
    Raster canvas{width, full_height(), ink::paper};
    const int x_scale = label_scale(x_, (right - left) / static_cast<int>(x_.ticks().size() + 1));
    const int y_scale = label_scale(y_, left - 8);
    for (const auto& tick : x_.ticks()) {
      const double x = x_of(tick.value);
      draw_line(canvas, {x, top}, {x, bottom}, 1, ink::outside);
      draw_text(canvas, {x, bottom + 16}, 0.5, x_scale, plain_label(tick));
    }
    for (const auto& tick : y_.ticks()) {
      const double y = y_of(tick.value);
      draw_line(canvas, {left, y}, {right, y}, 1, ink::outside);
      draw_text(canvas, {left - 8, y}, 1, y_scale, plain_label(tick));
    }
    draw_line(canvas, {left, top}, {left, bottom}, 1, ink::text);
    draw_line(canvas, {left, bottom}, {right, bottom}, 1, ink::text);
    for (std::size_t i = 0; const auto& [entry, series, has_outline] : lines_) {
      if (has_outline) draw_curve(canvas, series, 3, ink::line);
      draw_curve(canvas, series, 2, entry.ink);
      if (!has_legend()) break;
      const Point key = key_of(i++);
      const Point end{key.x + key_length, key.y};
      if (has_outline) draw_line(canvas, key, end, 4, ink::line);
      draw_line(canvas, key, end, 3, entry.ink);
      draw_text(canvas, {end.x + 8, key.y}, 0, 2, key_label(entry.label));
    }
    draw_text(canvas, {(left + right) / 2.0, 14}, 0.5, 2, title_);
    draw_text(canvas, {(left + right) / 2.0, height - 22}, 0.5, 2, x_name());
    draw_text(canvas, {8, top - 19}, 0, 2, "Population");
    return canvas;
  }

  /// Large letters if every label of the axis then fits in `room` pixels.
  static int label_scale(const PlotAxis& axis, int room) {
    const auto fits = [&](const PlotAxis::Tick& tick) {
      return std::ssize(plain_label(tick)) * 2 * font::advance <= room;
    };
    return std::ranges::all_of(axis.ticks(), fits) ? 2 : 1;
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

  std::vector<PlotLine> lines_;
  Palette colors_;
  std::string title_;
  PlotAxis x_;
  PlotAxis y_;
};

std::array<Curve, 1> only_curve(std::span<const Sample> series) {
  return {Curve{.series = {series.begin(), series.end()}}};
}

}  // namespace

std::string plot(std::span<const Curve> curves, const PlotOptions& options) {
  return Plot{curves, options}.svg();
}

std::string plot_png(std::span<const Curve> curves, const PlotOptions& options) {
  return Plot{curves, options}.png();
}

void save_plot(std::span<const Curve> curves, const std::filesystem::path& path,
               const PlotOptions& options) {
  const bool is_png = plot_format_for(path) == ImageFormat::png;
  save_bytes(path, is_png ? plot_png(curves, options) : plot(curves, options));
}

std::string plot(std::span<const Sample> series, const PlotOptions& options) {
  return plot(only_curve(series), options);
}

std::string plot_png(std::span<const Sample> series, const PlotOptions& options) {
  return plot_png(only_curve(series), options);
}

void save_plot(std::span<const Sample> series, const std::filesystem::path& path,
               const PlotOptions& options) {
  save_plot(only_curve(series), path, options);
}

}  // namespace lifelab
