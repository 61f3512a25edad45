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

using Pieces = std::vector<std::vector<Point>>;

struct PlotStroke {
  Pieces pieces;
  Ink with;
  double thickness = 1;
};

/// `at` is halfway up the text, and at its start, middle or end for an `anchor` of 0, 1 or 2.
struct PlotText {
  Point at;
  int anchor;
  std::string text;
  std::string exponent{};
  int font_size = 13;  ///< in SVG
  int scale = 2;       ///< of the bitmap font, in PNG
};

std::string element_of(const PlotStroke& stroke, const Palette& colors) {
  std::string outline;
  for (const auto& piece : stroke.pieces) {
    outline += 'M';
    for (const auto& [x, y] : piece) outline += fmt::format("{:.1f},{:.1f} ", x, y);
  }
  return fmt::format(
      "<path fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\" "
      "stroke-linecap=\"round\" d=\"{}\"/>\n",
      to_hex(colors[stroke.with]), stroke.thickness, outline);
}

std::string element_of(const PlotText& label) {
  constexpr std::array anchors{"start", "middle", "end"};
  std::string content = escape(label.text);
  if (!label.exponent.empty())
    content += fmt::format(R"(<tspan dy="-6" font-size="10">{}</tspan>)", label.exponent);
  return fmt::format(
      "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{}\" text-anchor=\"{}\">{}</text>\n", label.at.x,
      label.at.y + 5, label.font_size, anchors.at(label.anchor), content);
}

void paint_plot(Raster& canvas, const PlotStroke& stroke) {
  const auto side = static_cast<int>(std::ceil(stroke.thickness));
  for (const auto& piece : stroke.pieces) {
    for (std::size_t i = 1; i < piece.size(); ++i) {
      const Point &from = piece[i - 1], &to = piece[i];
      const double steps = 1 + std::floor(std::hypot(to.x - from.x, to.y - from.y));
      for (int step = 0; step <= steps; ++step) {
        canvas.fill(static_cast<int>(std::lerp(from.x, to.x, step / steps)),
                    static_cast<int>(std::lerp(from.y, to.y, step / steps)), side, side,
                    stroke.with);
      }
    }
  }
}

void paint_plot(Raster& canvas, const PlotText& label) {
  const std::string text = label.exponent.empty() ? label.text : label.text + '^' + label.exponent;
  const int length = static_cast<int>(font::characters_of(text).size()) * font::advance;
  const int start = static_cast<int>(label.at.x) - label.anchor * length * label.scale / 2;
  font::draw(canvas, std::max(start, 0),
             static_cast<int>(label.at.y) - font::ascent * label.scale / 2, label.scale, text);
}

/// Lays a plot out once, as strokes and texts, and writes those in either format.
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
    texts_.push_back({{(left + right) / 2.0, 14}, 1, title_, "", 17});
    add_axes();
    for (int i = 0; i < std::ssize(lines_); ++i) add_line(i);
  }

  [[nodiscard]] std::string svg() const {
    std::string text =
        open_svg(width, full_height_, title_.empty() ? "Population against generation" : title_,
                 colors_[ink::paper]);
    for (const PlotStroke& stroke : strokes_) text += element_of(stroke, colors_);
    text += fmt::format("<g fill=\"{}\" font-family=\"sans-serif\">\n", to_hex(colors_[ink::text]));
    for (const PlotText& label : texts_) text += element_of(label);
    return text + "</g>\n</svg>\n";
  }

  [[nodiscard]] std::string png() const {
    Raster canvas{width, full_height_, ink::paper};
    for (const PlotStroke& stroke : strokes_) paint_plot(canvas, stroke);
    for (const PlotText& label : texts_) paint_plot(canvas, label);
    return to_png(std::move(canvas), colors_);
  }

 private:
  void add_axes() {
    const int x_scale = label_scale(x_, (right - left) / static_cast<int>(x_.ticks().size() + 1));
    const int y_scale = label_scale(y_, left - 8);
    Pieces grid;
    for (const auto& tick : x_.ticks()) {
      const double x = x_of(tick.value);
      grid.push_back({{x, top}, {x, bottom}});
      texts_.push_back({{x, bottom + 17}, 1, tick.label, tick.exponent, 13, x_scale});
    }
    for (const auto& tick : y_.ticks()) {
      const double y = y_of(tick.value);
      grid.push_back({{left, y}, {right, y}});
      texts_.push_back({{left - 8, y}, 2, tick.label, tick.exponent, 13, y_scale});
    }
    const std::vector<Point> axes{{left, top}, {left, bottom}, {right, bottom}};
    strokes_ = {{grid, ink::outside}, {Pieces{axes}, ink::text}};
    texts_.push_back({{(left + right) / 2.0, height - 20}, 1, x_name(), "", 15});
    texts_.push_back({{left - 40, top - 19}, 1, "Population", "", 15});
  }

  /// Several lines also get a key each in the legend.
  void add_line(int index) {
    const auto& [entry, series, has_outline] = lines_[index];
    Pieces pieces = curve(series);
    if (lines_.size() > 1) {
      full_height_ = height + index / keys_in_row * key_height + 3 * key_height / 2;
      const double x = 20 + index % keys_in_row * key_width;
      const double y = full_height_ - key_height;
      pieces.push_back({{x, y}, {x + key_length, y}});
      texts_.push_back({{x + key_length + 8, y}, 0, key_label(entry.label)});
    }
    if (has_outline) strokes_.push_back({pieces, ink::line, 2.6});
    strokes_.push_back({pieces, entry.ink, 1.6});
  }

  /// Large letters if every label of the axis then fits in `room` pixels.
  static int label_scale(const PlotAxis& axis, int room) {
    const auto fits = [&](const PlotAxis::Tick& tick) {
      const auto raised = tick.exponent.empty() ? 0 : 1 + std::ssize(tick.exponent);
      return (std::ssize(tick.label) + raised) * 2 * font::advance <= room;
    };
    return std::ranges::all_of(axis.ticks(), fits) ? 2 : 1;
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
  [[nodiscard]] Pieces curve(std::span<const Sample> series) const {
    Pieces pieces;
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

  std::vector<PlotLine> lines_;
  Palette colors_;
  std::string title_;
  PlotAxis x_;
  PlotAxis y_;
  int full_height_ = height;
  std::vector<PlotStroke> strokes_;
  std::vector<PlotText> texts_;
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
